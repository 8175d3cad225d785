"""The real Langfuse SDK against a loopback collector."""

import asyncio
import json

import pytest

from data.errors import JunbeopError
from tests.support.asking import AS_OF, DECIDING_ID, QUESTION, draft, sample_searcher
from tests.support.langfuse_server import LangfuseServer
from tests.support.model_server import COMPLETION_TOKENS, PROMPT_TOKENS, ModelServer
from workflow.answer.asker import Asker
from workflow.models.llm import LLM
from workflow.models.prompts import Prompts
from workflow.tracing.tracer import Tracer

STEPS = [
    "question",
    "classify",
    "lane 규정",
    "lane 법규",
    "lane 사례",
    "rerank",
    "synthesize",
    "verify",
]
GENERATIONS = ["classify", "hyde_rules", "hyde_laws", "hyde_cases", "synthesize"]


@pytest.fixture
def langfuse():
    with LangfuseServer() as server:
        yield server


@pytest.fixture
def llm():
    with ModelServer() as server:
        server.script("synthesize", draft())
        yield LLM("tiny", server.url, "openai")


def field(span, name):
    return span.attributes.get(f"langfuse.observation.{name}")


def test_keys_without_a_host_turn_nothing_on():
    tracer = Tracer(None, "pk-test", "sk-test")
    with tracer.trace("question") as root, root.child("step") as span:
        span.record("output")
    tracer.feedback(root.trace_id, helpful=True)
    tracer.close()
    assert tracer.client is None
    assert len(root.trace_id) == 32


async def test_two_questions_at_once_one_streamed_are_two_whole_traces(langfuse, llm):
    tracer, searcher = langfuse.tracer(), sample_searcher()
    asker = Asker(llm, tracer=tracer)

    async def streamed():
        events = asker.stream(searcher, f"{QUESTION} lee", as_of=AS_OF, user_id="lee")
        return [event async for event in events][-1]

    answers = await asyncio.gather(
        asker.ask(searcher, f"{QUESTION} kim", as_of=AS_OF, user_id="kim"), streamed()
    )
    tracer.close(30)
    assert len(langfuse.spans) == 2 * len(STEPS + GENERATIONS)
    for answer, user, other in zip(answers, ["kim", "lee"], ["lee", "kim"], strict=True):
        spans = langfuse.trace(answer.trace_id)
        assert sorted(span.name for span in spans) == sorted(STEPS + GENERATIONS)
        assert {span.attributes["user.id"] for span in spans} == {user}
        assert not any(other in (field(span, "input") or "") for span in spans)
        named = {span.name: span for span in spans}
        assert named["hyde_laws"].parent_id == named["lane 법규"].span_id
        assert named["lane 법규"].parent_id == named["question"].span_id
        assert DECIDING_ID in json.loads(field(named["rerank"], "output"))["evidence_ids"]
        generations = [span for span in spans if field(span, "type") == "generation"]
        assert len(generations) == len(GENERATIONS)
        for generation in generations:
            assert field(generation, "model.name") == "tiny"
            usage = json.loads(field(generation, "usage_details"))
            assert usage == {"input": PROMPT_TOKENS, "output": COMPLETION_TOKENS}


async def test_the_trace_shows_the_terms_the_scores_and_the_line(langfuse):
    tracer, searcher = langfuse.tracer(), sample_searcher()
    answer = await Asker(tracer=tracer).ask(
        searcher, "리포트 쓰는 날 구내식당 점심 메뉴", as_of=AS_OF
    )
    tracer.close(30)
    said = {s.name: json.loads(field(s, "output")) for s in langfuse.trace(answer.trace_id)}
    assert "조사분석자료" in said["classify"]["expanded"]["리포트"]
    rerank = said["rerank"]
    assert rerank["generation"] == searcher.generation.name
    declined = rerank["declining"]["rules"]["odds"] < rerank["declining"]["rules"]["line"]
    assert declined is (answer.status == "no_grounds")
    assert rerank["candidates"][0]["clauses"]


@pytest.mark.parametrize("masked", [True, False])
async def test_personal_numbers_are_masked_everywhere_by_default(langfuse, llm, masked):
    tracer, phone = langfuse.tracer(masked=masked), "010-1234-5678"
    asker = Asker(llm, tracer=tracer)
    answer = await asker.ask(sample_searcher(), f"{phone} {QUESTION}", user_id=phone)
    tracer.feedback(answer.trace_id, helpful=False, comment=f"연락처 {phone}")
    with pytest.raises(ValueError, match=phone), tracer.trace("check"):
        raise ValueError(phone)
    tracer.close(30)
    assert langfuse.spans
    assert (phone.encode() not in langfuse.received) is masked


def test_feedback_becomes_a_score(langfuse):
    tracer = langfuse.tracer()
    with tracer.trace("question") as span:
        pass
    tracer.feedback(span.trace_id, helpful=True)
    tracer.close(30)
    (score,) = langfuse.scores
    assert (score["traceId"], score["name"], score["value"]) == (span.trace_id, "helpful", 1)


async def test_a_langfuse_that_hangs_holds_up_no_answer_and_no_exit(langfuse, llm):
    langfuse.answering.clear()
    tracer = langfuse.tracer()
    answer = await Asker(llm, Prompts(tracer), tracer).ask(sample_searcher(), QUESTION, as_of=AS_OF)
    tracer.feedback(answer.trace_id, helpful=True)
    tracer.close(0.1)
    assert answer.verdict == "prohibited"
    assert all(version.startswith("file:") for version in answer.prompt_versions.values())
    assert langfuse.spans == []


async def test_pushed_prompts_are_served_and_linked_and_the_files_fill_gaps(langfuse, llm):
    tracer = langfuse.tracer()
    files = Prompts(tracer)
    assert files.push() == {prompt.name: 1 for prompt in files.files()}
    langfuse.prompts["junbeop-hyde_laws"] |= {"prompt": "Edited.", "version": 2}
    del langfuse.prompts["junbeop-classify"]
    tracer.client.clear_prompt_cache()
    prompts = Prompts(tracer)
    prompts.fetch()
    assert prompts.get("hyde_laws").text == "Edited."
    answer = await Asker(llm, prompts, tracer).ask(sample_searcher(), QUESTION, as_of=AS_OF)
    tracer.close(30)
    assert answer.prompt_versions["hyde_laws"] == "langfuse:2"
    assert answer.prompt_versions["classify"].startswith("file:")
    (generation,) = [span for span in langfuse.spans if span.name == "hyde_laws"]
    assert field(generation, "prompt.version") == 2


def test_pushing_without_langfuse_says_what_to_set():
    with pytest.raises(JunbeopError, match="LANGFUSE_HOST"):
        Prompts(Tracer()).push()


def test_traces_do_not_go_through_the_scrapers_proxy(monkeypatch):
    with LangfuseServer() as proxy, LangfuseServer() as server:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "intranet.test")
        tracer = server.tracer()
        with tracer.trace("query", "질문") as span:
            tracer.feedback(span.trace_id, helpful=True)
        tracer.close(30)
    assert (len(server.spans), len(server.scores), proxy.received) == (1, 1, b"")
