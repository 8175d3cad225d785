"""Sixteen clients while an ingest runs. A fresh server then answers their questions one by one."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median, quantiles
from threading import Event, Lock
from typing import Any

import httpx

from benchmarks.speed.processes import MeasurementError, Server, client_for, tail
from benchmarks.speed.table import Row, none_of, under
from benchmarks.speed.workbench import Workbench
from data.korean.dates import today

CLIENTS = 16
_PROBE_PAUSE = 0.1
_PROMPT_SECONDS = 0.25

_Answers = dict[str, dict[str, Any]]


def load(bench: Workbench) -> Iterator[Row]:
    day = today().isoformat()  # or replies from either side of midnight would differ
    with bench.ours.serving() as server, _ingesting(bench) as ingests:
        started = time.perf_counter()
        answers, failures, probes = _crowd(bench, server, day)
        rate = len(answers) / (time.perf_counter() - started)
    note = f"of {len(answers) + len(failures):,}; {len(ingests)} ingests finished meanwhile"
    yield none_of(f"{CLIENTS} clients: failed replies", len(failures), f"{note} {_some(failures)}")

    questions = list(answers)
    with bench.ours.serving() as server:
        idle, expected = _alone(server, [q for n, q in enumerate(questions) if n % 4], day)
        with _ingesting(bench):
            busy, rest = _alone(server, questions[::4], day)
    expected |= rest
    differing = [q for q in questions if _content(answers[q]) != _content(expected[q])]
    shared_ids = len(answers) - len({answer["trace_id"] for answer in answers.values()})
    note = f"each is compared with one client's, field by field {_some(differing)}"
    yield none_of(f"{CLIENTS} clients: mixed-up replies", len(differing) + shared_ids, note)
    for name, one in (("one client, ingest running", busy), ("one client, no ingest", idle)):
        work = f"{CLIENTS} clients, ingest running: throughput"
        yield Row(work, "a second", rate, one, name, rate / one, "≥ 1×", rate >= one)
    slow = quantiles(probes, n=100, method="inclusive")[-1]
    note = f"median {median(probes) * 1000:.1f} ms, worst {max(probes) * 1000:.0f} ms"
    yield under(f"{CLIENTS} clients: `/healthz`, 99th percentile", slow, _PROMPT_SECONDS, "s", note)


def cores(bench: Workbench) -> Iterator[Row]:
    """With no reranker, whose own threads would already use every core for one client."""
    day = today().isoformat()
    with bench.ours.serving(JUNBEOP_RERANKER_MODEL="off") as server:
        started = time.perf_counter()
        answers, failures, _ = _crowd(bench, server, day)
        rate = len(answers) / (time.perf_counter() - started)
    with bench.ours.serving(JUNBEOP_RERANKER_MODEL="off") as server:
        one, _ = _alone(server, list(answers), day)
    work, met = f"{CLIENTS} clients, no reranker: throughput", rate >= 1.5 * one and not failures
    note = f"{len(failures)} failed {_some(failures)}"
    yield Row(work, "a second", rate, one, "one client", rate / one, "≥ 1.5×", met, note)


def _crowd(bench: Workbench, server: Server, day: str) -> tuple[_Answers, list[str], list[float]]:
    answers: _Answers = {}
    failures: list[str] = []
    probes: list[float] = []
    questions, turn = bench.questions(), Lock()
    deadline = time.monotonic() + bench.options.load_seconds

    def ask() -> None:
        with client_for(server.url) as client:
            own = Server(server.url, client, server.pid)
            while time.monotonic() < deadline:
                with turn:
                    question = next(questions)
                try:
                    answers[question] = own.post("/query", query=question, as_of=day).body
                except (MeasurementError, httpx.HTTPError) as error:
                    failures.append(repr(error))
                    time.sleep(_PROBE_PAUSE)

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(ask) for _ in range(CLIENTS)]
        while not all(client.done() for client in clients):
            started = time.perf_counter()
            server.client.get("/healthz").raise_for_status()
            probes.append(time.perf_counter() - started)
            time.sleep(_PROBE_PAUSE)
        for client in clients:
            client.result()
    return answers, failures, probes


def _alone(server: Server, questions: Sequence[str], day: str) -> tuple[float, _Answers]:
    started = time.perf_counter()
    answers = {each: server.post("/query", query=each, as_of=day).body for each in questions}
    return len(answers) / (time.perf_counter() - started), answers


@contextmanager
def _ingesting(bench: Workbench) -> Iterator[list[float]]:
    """Rebuild the served index again and again, which swaps generations but changes no answer."""
    program, stop = bench.ours.program, Event()
    finished_at: list[float] = []

    def rebuild() -> None:
        while not stop.is_set():
            with program.started("ingest", "--rebuild") as (process, log):
                while process.poll() is None:
                    if stop.wait(0.1):
                        return
                if process.returncode:
                    raise MeasurementError(f"The ingest under load failed: {tail(log)}")
            finished_at.append(time.monotonic())

    with ThreadPoolExecutor(1) as pool:
        rebuilding = pool.submit(rebuild)
        try:
            yield finished_at
        finally:
            stop.set()
        rebuilding.result()


def _content(answer: dict[str, Any]) -> dict[str, Any]:
    return answer | {"trace_id": None}


def _some(faults: Sequence[str]) -> str:
    return f"(first: {faults[0][:200]})" if faults else ""
