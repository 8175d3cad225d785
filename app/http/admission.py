"""Admit only what can be answered in time. The rest gets 429 while it can still go elsewhere."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from statistics import median
from time import monotonic
from typing import ParamSpec, TypeVar

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.http.access import is_public
from app.http.crew import Count, Crew
from app.http.problems import refusal
from app.settings import Settings

Parameters = ParamSpec("Parameters")
T = TypeVar("T")

_QUESTIONS = ("/query", "/query/stream", "/search", "/tools/search")
_MEMOS = ("/check", "/check/file", "/citations", "/tools/check_citations")
_AT_ONCE = 4  # more would only share the same core, and all be late
_AT_ONCE_WITH_AN_LLM = 16  # these mostly wait
_PATIENCE = 1 / 8  # of the request's deadline
_RETRY = {"Retry-After": "2"}

_for_a_memo = ContextVar("for_a_memo", default=False)


class Admission:
    """Limits the requests in flight in all workers. Probes are neither counted nor turned away."""

    def __init__(self, app: ASGIApp, limit: int, crew: Crew) -> None:
        self.app = app
        self.crew = crew
        self.any_limit = {Count.REQUESTS: limit}
        self.memo_limits = self.any_limit | {Count.MEMOS: max(limit // 2, 1)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or is_public(scope["path"]) or scope["path"] == "/metrics":
            await self.app(scope, receive, send)
            return

        async def balancing(message: Message) -> None:
            # A kept connection stays with one worker. Closed, it goes to whichever is free.
            if message["type"] == "http.response.start" and self.crew.is_overloaded():
                MutableHeaders(scope=message)["Connection"] = "close"
            await send(message)

        limits = self.memo_limits if scope["path"] in _MEMOS else self.any_limit
        with self.crew.counting(limits):
            if any(self.crew.total(count) > limit for count, limit in limits.items()):
                await refusal(429, headers=_RETRY)(scope, receive, send)
            else:
                await self.app(scope, receive, balancing)


class Queue:
    """First come, first served. A wait longer than `patience` is foreseen, or else cut short."""

    def __init__(self, at_once: int, patience: float) -> None:
        self._at_once = at_once
        self._patience = patience
        self._turns = asyncio.Semaphore(at_once)
        self._waiting = 0
        self._lately: deque[float] = deque([0.0], maxlen=15)  # how long turns have taken

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if self._waiting * median(self._lately) / self._at_once > self._patience:
            raise HTTPException(429, headers=_RETRY)
        self._waiting += 1
        try:
            async with asyncio.timeout(self._patience):
                await self._turns.acquire()
        except TimeoutError:
            raise HTTPException(429, headers=_RETRY) from None
        finally:
            self._waiting -= 1
        started = monotonic()
        try:
            yield
        finally:
            self._lately.append(monotonic() - started)
            self._turns.release()


class Turns:
    """Questions and memos queue apart, once their body is in: a slow sender holds no turn."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        patience = settings.request_timeout * _PATIENCE
        questions = Queue(_AT_ONCE_WITH_AN_LLM if settings.llm_model else _AT_ONCE, patience)
        memos = Queue(_AT_ONCE, patience)
        self.queues = dict.fromkeys(_QUESTIONS, questions) | dict.fromkeys(_MEMOS, memos)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (queue := self.queues.get(scope.get("path", ""))) is None:
            await self.app(scope, receive, send)
            return

        async def in_turn() -> Message:
            message = await receive()
            if message["type"] == "http.request" and not message.get("more_body"):
                await held.enter_async_context(queue.turn())
            return message

        async with AsyncExitStack() as held:
            held.callback(_for_a_memo.reset, _for_a_memo.set(scope["path"] in _MEMOS))
            await self.app(scope, in_turn, send)


class Threads(ThreadPoolExecutor):
    """The pool behind `asyncio.to_thread`. All memos share one thread, and leave the rest free."""

    def __init__(self) -> None:
        super().__init__()
        self._memos = ThreadPoolExecutor(1, "memos")

    def submit(
        self, work: Callable[Parameters, T], /, *args: Parameters.args, **kwargs: Parameters.kwargs
    ) -> Future[T]:
        if _for_a_memo.get():
            return self._memos.submit(work, *args, **kwargs)
        return super().submit(work, *args, **kwargs)
