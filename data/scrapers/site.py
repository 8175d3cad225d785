"""Polite, bounded access to one web site."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import TypeVar
from urllib.parse import quote

import httpx
from protego import Protego
from pyrate_limiter import Limiter, Rate
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from data.errors import FetchError
from data.files import save
from data.readers.content import MAX_FILE_BYTES

T = TypeVar("T")
Fields = Mapping[str, str | int]

_LONGEST_PAUSE = 60.0
_FAILURES_IN_A_ROW = 3
_ODD_PAGES_IN_A_ROW = 10
_REDIRECTS = 4


class TransientError(FetchError):
    """Worth asking again."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class NotUnderstoodError(FetchError):
    """A whole page arrived without what we look for. Asking again would not help."""

    def __init__(self, wanted: str, page: bytes) -> None:
        super().__init__(wanted)
        self.page = page


class MissingError(FetchError):
    """The site answers, and has nothing at that address."""


class RefusalError(FetchError):
    """The site will serve us nothing, so it is not asked again during this run."""


@dataclass(frozen=True, kw_only=True)
class Manners:
    user_agent: str = "Junbeop/1 (compliance research; one request a second)"
    interval: float = 1.0  # seconds between requests, and the unit of the back-off
    attempts: int = 4
    connect_timeout: float = 4.0
    read_timeout: float = 30.0
    download_timeout: float = 180.0
    max_bytes: int = MAX_FILE_BYTES


class Site:
    """Used from one thread at a time. `instead` tells a maintainer how to do without the site."""

    def __init__(
        self,
        name: str,
        base_url: str,
        manners: Manners,
        instead: str,
        keep_in: Path,
        *,
        headers: Mapping[str, str] | None = None,
        retry_missing: bool = False,
    ) -> None:
        self.name = name
        self._base_url = base_url.rstrip("/")
        self._manners = manners
        self._instead = instead
        self._keep_in = keep_in
        self._retry_missing = retry_missing
        self._client = httpx.Client(
            headers={"User-Agent": manners.user_agent, **(headers or {})},
            timeout=httpx.Timeout(manners.read_timeout, connect=manners.connect_timeout),
        )
        self._limiter = _one_every(manners.interval)
        self._robots: Protego | None = None
        self._reached = False
        self._failures = 0
        self._stopped = Event()
        self._refusal: str | None = None

    @property
    def reached(self) -> bool:
        return self._reached

    def stop(self) -> None:
        """Safe from another thread."""
        self._refusal = "the run was interrupted"
        self._stopped.set()

    def close(self) -> None:
        self._client.close()
        self._limiter.close()

    def get(
        self, path: str, params: Fields, read: Callable[[bytes], T], *, form: Fields | None = None
    ) -> T:
        """`read` judges the body, since error pages arrive as HTTP 200; it may ask for a retry."""
        if self._refusal:
            raise FetchError(self._refusal)
        url = httpx.URL(self._base_url + quote(path), params=params)
        try:
            if self._robots is None:
                self._robots = self._read_robots()
            return self._persistently(lambda: read(self._download(url, form)))
        except NotUnderstoodError as error:
            raise FetchError(self._keep(path, error)) from None
        except RefusalError as error:
            self._refusal = f"{error}. {self._instead}"
            raise FetchError(self._refusal) from None

    def _keep(self, path: str, error: NotUnderstoodError) -> str:
        """The last such page of each address. A site that sends nothing else is left alone."""
        kept = self._keep_in / (re.sub(r"\W+", "_", path.removesuffix(".do")).strip("_") + ".html")
        self._keep_in.mkdir(parents=True, exist_ok=True)
        save(kept, error.page)
        cause = (
            f"{self.name} answered, but its page was not understood as {error}; the site may have "
            f"been redesigned. Please send {kept} to Junbeop's developers. {self._instead}"
        )
        self._failures += 1
        if self._failures >= _ODD_PAGES_IN_A_ROW:
            self._refusal = cause
        return cause

    def _read_robots(self) -> Protego:
        url = httpx.URL(self._base_url).join("/robots.txt")
        rules = self._persistently(lambda: self._download(url, optional=True))
        robots = Protego.parse(rules.decode(errors="replace"))
        if (delay := robots.crawl_delay(self._manners.user_agent) or 0) > self._manners.interval:
            self._limiter.close()
            self._limiter = _one_every(min(delay, _LONGEST_PAUSE))
            self._limiter.try_acquire()
        return robots

    def _persistently(self, attempt: Callable[[], T]) -> T:
        retrying = Retrying(
            retry=retry_if_exception_type(TransientError),
            stop=stop_after_attempt(self._manners.attempts),
            wait=self._back_off,
            sleep=self._pause,
            reraise=True,
        )
        try:
            result = retrying(attempt)
        except TransientError as error:
            self._failures += 1
            tries = f" ({self._manners.attempts} tries)" if self._manners.attempts > 1 else ""
            cause = f"{self.name} {error}{tries}; try again later"
            given_up = self._robots is None or self._failures >= _FAILURES_IN_A_ROW
            raise (RefusalError if given_up else FetchError)(cause) from None
        self._failures = 0
        return result

    def _pause(self, seconds: float) -> None:
        self._stopped.wait(seconds)

    def _back_off(self, state: RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        asked = error.retry_after if isinstance(error, TransientError) else 0
        return min(_LONGEST_PAUSE, max(asked, self._manners.interval * 2.0**state.attempt_number))

    def _download(
        self, url: httpx.URL, form: Fields | None = None, *, optional: bool = False
    ) -> bytes:
        # httpx's own errors are dropped with `from None`: they carry the URL, and so the key.
        try:
            for _ in range(_REDIRECTS):
                self._wait_for_turn(url)
                with self._client.stream("POST" if form else "GET", url, data=form) as response:
                    self._reached = True
                    if (onward := response.next_request) and _same_site(onward.url, url):
                        url, form = onward.url, form if onward.method == "POST" else None
                    elif optional and _means_no_robots_file(response.status_code):
                        return b""
                    else:
                        self._check_status(response)
                        return self._body(response)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if self._reached:
                raise TransientError(f"stopped answering ({type(error).__name__})") from None
            raise RefusalError(_unreachable(self.name, url, error)) from None
        raise FetchError(f"{self.name} redirects in a circle")

    def _wait_for_turn(self, url: httpx.URL) -> None:
        if self._refusal:
            raise FetchError(self._refusal)
        if self._robots and not self._robots.can_fetch(str(url), self._manners.user_agent):
            raise FetchError(f"{self.name}'s robots.txt forbids fetching it. {self._instead}")
        self._limiter.try_acquire()

    def _check_status(self, response: httpx.Response) -> None:
        status = response.status_code
        if status in (408, 429) or status >= 500 or (status == 404 and self._retry_missing):
            asked = response.headers.get("Retry-After", "")
            raise TransientError(f"answered HTTP {status}", int(asked) if asked.isdecimal() else 0)
        if status in (401, 403, 407):
            raise RefusalError(f"{self.name} refused us (HTTP {status})")
        if status in (404, 410):
            raise MissingError(f"{self.name} has no such page (HTTP {status})")
        if response.next_request:
            raise FetchError(f"{self.name} redirects to {response.next_request.url.host}")
        if status != 200:
            raise FetchError(f"{self.name} answered HTTP {status}")

    def _body(self, response: httpx.Response) -> bytes:
        body, deadline = bytearray(), time.monotonic() + self._manners.download_timeout
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > self._manners.max_bytes:
                raise FetchError(f"it is larger than {self._manners.max_bytes / 2**20:g} MB")
            if time.monotonic() > deadline:
                raise FetchError(f"it took more than {self._manners.download_timeout:g} seconds")
        return bytes(body)


def _one_every(seconds: float) -> Limiter:
    return Limiter(Rate(1, max(1, round(seconds * 1000))), buffer_ms=1)


def _same_site(onward: httpx.URL, url: httpx.URL) -> bool:
    return (onward.scheme, onward.netloc) == (url.scheme, url.netloc)


def _means_no_robots_file(status: int) -> bool:
    return 300 <= status < 500 and status not in (407, 408, 429)


def _unreachable(name: str, url: httpx.URL, error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return (
            f"{url.host}'s certificate is not trusted; point SSL_CERT_FILE at your firm's CA file"
        )
    return (
        f"Cannot reach {name} at {url.host} ({type(error).__name__}); a proxy goes in HTTPS_PROXY"
    )
