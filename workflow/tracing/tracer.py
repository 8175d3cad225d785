"""The connection to Langfuse. Unconfigured, it imports nothing and sends nothing."""

import atexit
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pydantic_core import to_jsonable_python

from workflow.privacy import mask_all
from workflow.tracing.spans import Span

if TYPE_CHECKING:
    from langfuse import Langfuse

FEEDBACK_SCORE = "helpful"
_CLOSING_SECONDS = 2.0


class Tracer:
    def __init__(
        self,
        host: str | None = None,
        public_key: str | None = None,
        secret_key: str | None = None,
        *,
        masked: bool = True,
    ) -> None:
        """Keys alone turn nothing on: the SDK would send questions to its maker's cloud."""
        self._masked = masked
        self.closed = threading.Event()
        self.client: Langfuse | None = None
        if host and public_key and secret_key:
            self.client = self._connect(host, public_key, secret_key)

    @property
    def enabled(self) -> bool:
        return self.client is not None

    @contextmanager
    def trace(
        self, name: str, input: object = None, *, user_id: str | None = None
    ) -> Iterator[Span]:
        if self.client is None:
            yield Span(secrets.token_hex(16))
            return
        from langfuse import propagate_attributes

        trace_id, user_id = self.client.create_trace_id(), self._outgoing(data=user_id)
        with propagate_attributes(user_id=user_id, trace_name=name):
            root = self.client.start_observation(
                trace_context={"trace_id": trace_id}, name=name, as_type="chain", input=input
            )
        with Span(trace_id, user_id, observation=root).running() as span:
            yield span

    def feedback(self, trace_id: str, helpful: bool, comment: str | None = None) -> None:
        """Queue a score. A second opinion on one answer replaces the first."""
        if self.client is not None:
            self.client.create_score(
                name=FEEDBACK_SCORE,
                value=float(helpful),
                data_type="BOOLEAN",
                trace_id=trace_id,
                score_id=f"{trace_id}-{FEEDBACK_SCORE}",
                comment=self._outgoing(data=comment),
            )

    def close(self, seconds: float = _CLOSING_SECONDS) -> None:
        """Send what is queued, without letting an unreachable server hold up the exit."""
        self.closed.set()
        if self.client is not None:
            sender = threading.Thread(target=self.client.flush, daemon=True)
            sender.start()
            sender.join(seconds)

    def _connect(self, host: str, public_key: str, secret_key: str) -> "Langfuse":
        from langfuse import Langfuse
        from opentelemetry.sdk.trace import TracerProvider

        _bypass_proxies(host)
        client = Langfuse(
            base_url=host,
            public_key=public_key,
            secret_key=secret_key,
            mask=self._outgoing,
            # Not the global provider, to which other libraries would add spans of their own.
            tracer_provider=TracerProvider(shutdown_on_exit=False),
        )
        # The SDK's own exit hook waits out every retry.
        if client._resources is not None:
            atexit.unregister(client._resources.shutdown)
        return client

    def _outgoing(self, *, data: Any, **_: Any) -> Any:
        plain = to_jsonable_python(data, fallback=str)
        return mask_all(plain) if self._masked else plain


def _bypass_proxies(url: str) -> None:
    """HTTPS_PROXY is for the scrapers. The SDK's two HTTP clients share no switch but this one."""
    listed = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    if listed != "*":
        os.environ["no_proxy"] = ",".join(filter(None, [listed, urlsplit(url).hostname]))
