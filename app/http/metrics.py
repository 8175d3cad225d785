"""Prometheus metrics. No label ever holds a caller's text."""

from time import perf_counter

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from workflow.check.replies import CheckReply
from workflow.replies import Answer, SearchReply

_CLIENT_LEFT = 499
_BUCKETS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "junbeop_requests", "HTTP requests", ["route", "status"], registry=registry
        )
        self.seconds = Histogram(
            "junbeop_request_seconds", "Reply time", ["route"], buckets=_BUCKETS, registry=registry
        )
        self.in_flight = Gauge("junbeop_requests_in_flight", "Open requests", registry=registry)
        self.answers = Counter("junbeop_answers", "Answers", ["status", "mode"], registry=registry)
        self.degraded = Counter(
            "junbeop_degraded", "Replies made without a part", ["part"], registry=registry
        )
        self.tokens = Counter("junbeop_llm_tokens", "LLM tokens", ["kind"], registry=registry)

    def count(self, reply: Answer | CheckReply | SearchReply) -> None:
        for part in reply.degraded:
            self.degraded.labels(part).inc()
        if isinstance(reply, Answer):
            self.answers.labels(reply.status, reply.mode).inc()
        if not isinstance(reply, SearchReply):
            self.tokens.labels("prompt").inc(reply.usage.prompt_tokens)
            self.tokens.labels("completion").inc(reply.usage.completion_tokens)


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
