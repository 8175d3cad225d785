"""Questions with a real Ollama and the tests' tiny model, which both systems share."""

from collections.abc import Iterator
from statistics import mean, median
from typing import NamedTuple

from benchmarks.speed.meter import Meter, Spent, metered
from benchmarks.speed.processes import REQUEST_SECONDS, MeasurementError, Reply, Server
from benchmarks.speed.table import Row, faster
from benchmarks.speed.workbench import Workbench

_CONTEXT_TOKENS = 8192  # as both systems ask, or Ollama would load the model again
# A step cut off by its deadline would pass for a quick one.
_NO_DEADLINES = {
    f"JUNBEOP_{step}_TIMEOUT": str(REQUEST_SECONDS)
    for step in ("REQUEST", "CLASSIFY", "DRAFT", "SYNTHESIZE")
}
_COUNTS = {
    "calls": "LLM calls",
    "prompt_tokens": "Prompt tokens",
    "completion_tokens": "Output tokens",
}


class _Asked(NamedTuple):
    reply: Reply
    spent: Spent


def query(bench: Workbench) -> Iterator[Row]:
    from tests.support.ollama import MODEL, ollama_server

    reference, cap = bench.stock.indexed(), bench.options.llm_cap
    ours: list[_Asked] = []
    stock: list[_Asked] = []
    with (
        ollama_server() as ollama_url,
        metered(ollama_url, cap) as (url, meter),
        bench.ours.serving(JUNBEOP_LLM_MODEL=MODEL, JUNBEOP_LLM_URL=url, **_NO_DEADLINES) as server,
        reference.serving("--llm-model", MODEL, "--llm-url", url) as other,
    ):
        load = {"model": MODEL, "stream": False, "options": {"num_ctx": _CONTEXT_TOKENS}}
        meter.chat(load | {"messages": [{"role": "user", "content": "Hi"}]}).raise_for_status()
        meter.take()
        for question in bench.questions():
            asked = _ask(server, question, meter)
            if asked.reply.body["status"] == "answered":  # a declined one is never synthesized
                ours.append(asked)
                stock.append(_ask(other, question, meter))
            if len(ours) == bench.options.llm_queries:
                break
    generated = sum(asked.reply.body["mode"] == "generated" for asked in ours)
    degraded = sum("llm" in asked.reply.body["degraded"] for asked in ours)
    refused = [sum(asked.spent.refused for asked in side) for side in (ours, stock)]
    note = (
        f"median of {len(ours)}; {MODEL}, {cap} output tokens a call at most;"
        f" {generated} of our answers were generated, the rest quoted"
        f" ({degraded} after an unusable reply)"
    )
    if any(refused):
        note += f"; Ollama refused {refused[0]} of our calls and {refused[1]} of Stock's"
    seconds = [median(asked.reply.seconds for asked in side) for side in (ours, stock)]
    yield faster("`POST /query`, with an LLM", seconds[0], "Stock", seconds[1], 2, note)
    for field, label in _COUNTS.items():
        own, theirs = (mean(getattr(each.spent, field) for each in side) for side in (ours, stock))
        yield Row(f"{label} a question", "", own, theirs, "Stock", own / theirs, note="mean")


def _ask(server: Server, question: str, meter: Meter) -> _Asked:
    # The tiny model knows no Korean, so Junbeop often pays for a reply and then quotes instead.
    reply = server.post("/query", may_degrade=True, query=question)
    spent = meter.take()
    if not spent.calls or "reranker" in reply.body.get("degraded", ()):
        raise MeasurementError("A question was answered without calling one of its models")
    return _Asked(reply, spent)
