"""What stands between us and a model server: retries, a circuit breaker and one kind of error."""

import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import httpx
from circuitbreaker import CircuitBreaker  # type: ignore[import-untyped]
from tenacity import retry_if_exception, stop_after_attempt, wait_exponential

from data.errors import ModelError

FAILURES_TO_OPEN = 5
TIME_OUTS_TO_OPEN = 2  # each costs a question its whole deadline
OPEN_SECONDS = 30
_LATE = (TimeoutError, httpx.TimeoutException)


class BadReplyError(ModelError):
    """The server is up, but what it said cannot be used."""


class LateError(ModelError):
    """The server is hung, overloaded, or still loading the model."""


class Guard:
    """After several failed calls in a row, calls fail at once until the server has had a rest."""

    def __init__(self, name: str, when_late: Callable[[], None] | None = None) -> None:
        self._name = name
        self._when_late = when_late
        self._lateness = CircuitBreaker(TIME_OUTS_TO_OPEN, OPEN_SECONDS, expected_exception=_LATE)
        self._breaker = CircuitBreaker(
            FAILURES_TO_OPEN, OPEN_SECONDS, expected_exception=_is_outage
        )

    @contextmanager
    def call(self) -> Iterator[None]:
        if self._breaker.opened or self._lateness.opened:
            raise ModelError(f"{self._name} keeps failing, and is left alone for a while.")
        try:
            with self._breaker, self._lateness:
                yield
        except ModelError:
            raise
        except _LATE as error:
            if self._when_late:
                self._when_late()
            raise LateError(f"{self._name} did not answer in time.") from error
        # Clients raise all sorts of things at a server that does not keep to its protocol.
        except Exception as error:
            raise ModelError(f"{self._name} failed: {_describe(error)}") from error


def status_of(error: BaseException) -> int | None:
    """The HTTP status behind an error of httpx or of Ollama's client."""
    return getattr(getattr(error, "response", error), "status_code", None)


def _is_outage(_: type[BaseException], error: BaseException) -> bool:
    """One caller's bad request, or hanging up, must not shut the others out."""
    ours = isinstance(error, BadReplyError) or status_of(error) in (400, 413, 422)
    return isinstance(error, Exception) and not ours


def _is_passing(error: BaseException) -> bool:
    if status := status_of(error):
        return status in (408, 429) or status >= 500
    late = isinstance(error, httpx.ReadTimeout)  # the deadline is spent
    return isinstance(error, ConnectionError | httpx.TransportError) and not late


def _describe(error: Exception) -> str:
    if isinstance(error, httpx.HTTPStatusError):  # its own message repeats the URL and its password
        return f"HTTP {error.response.status_code} {error.response.text[:200]}"
    return f"{type(error).__name__} {str(error)[:200]}"


RETRIES: dict[str, Any] = {
    "retry": retry_if_exception(_is_passing),
    "stop": stop_after_attempt(3),
    "wait": wait_exponential(multiplier=0.2),
    "reraise": True,
}


@cache
def connection_options() -> dict[str, Any]:
    """Questions go to the configured server alone: through no proxy, and after no redirect."""
    return {"verify": ssl.create_default_context(), "trust_env": False, "follow_redirects": False}
