"""Prometheus metrics. No label ever holds a caller's text."""

import os
from collections.abc import Iterator
from functools import partial
from time import perf_counter

import psutil
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from workflow.check.replies import CheckReply
from workflow.replies import Answer, SearchReply

_CLIENT_LEFT = 499
_NOT_SUMMED = ("process_start_time_seconds", "process_max_fds")
_BUCKETS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)


class Metrics:
    def __init__(self, *, shared: bool) -> None:
        """`shared`: this is one worker of several, and reports for them all."""
        self._exposed = registry = CollectorRegistry()
        if shared:
            self._exposed = CollectorRegistry()
            MultiProcessCollector(self._exposed)  # type: ignore[no-untyped-call]
            self._exposed.register(_AllProcesses())
        else:
            ProcessCollector(registry=registry)
        self.requests = Counter(
            "junbeop_requests", "HTTP requests", ["route", "status"], registry=registry
        )
        self.seconds = Histogram(
            "junbeop_request_seconds", "Reply time", ["route"], buckets=_BUCKETS, registry=registry
        )
        self.in_flight = Gauge(
            "junbeop_requests_in_flight",
            "Open requests",
            registry=registry,
            multiprocess_mode="livesum",
        )
        self.answers = Counter("junbeop_answers", "Answers", ["status", "mode"], registry=registry)
        self.degraded = Counter(
            "junbeop_degraded", "Replies made without a part", ["part"], registry=registry
        )
        self.tokens = Counter("junbeop_llm_tokens", "LLM tokens", ["kind"], registry=registry)

    def exposition(self) -> bytes:
        return generate_latest(self._exposed)

    def count(self, reply: Answer | CheckReply | SearchReply) -> None:
        for part in reply.degraded:
            self.degraded.labels(part).inc()
        if isinstance(reply, Answer):
            self.answers.labels(reply.status, reply.mode).inc()
        if not isinstance(reply, SearchReply):
            self.tokens.labels("prompt").inc(reply.usage.prompt_tokens)
            self.tokens.labels("completion").inc(reply.usage.completion_tokens)


class _AllProcesses(Collector):
    """The `process_*` metrics, summed over the server's processes."""

    def collect(self) -> Iterator[Metric]:
        parent = psutil.Process(os.getppid())
        totals: dict[str, Metric] = {}
        for pid in [parent.pid, *(child.pid for child in parent.children())]:
            for metric in ProcessCollector(pid=partial(int, pid), registry=None).collect():
                total = totals.setdefault(metric.name, metric)
                if total is not metric and metric.name not in _NOT_SUMMED:
                    [sample], [more] = total.samples, metric.samples
                    total.samples = [sample._replace(value=sample.value + more.value)]
        yield from totals.values()


class Measure:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self.app = app
        self.metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        status, started = _CLIENT_LEFT, perf_counter()

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        self.metrics.in_flight.inc()
        try:
            await self.app(scope, receive, noting)
        except Exception:
            status = 500
            raise
        finally:
            route = getattr(scope.get("route"), "path_format", "other")
            self.metrics.in_flight.dec()
            self.metrics.requests.labels(route, status).inc()
            self.metrics.seconds.labels(route).observe(perf_counter() - started)
