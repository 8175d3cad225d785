"""Prompts come from the files in prompts/, or from Langfuse once it has delivered them."""

import logging
import threading
import time
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING

from data.errors import JunbeopError
from workflow.tracing.tracer import Tracer

if TYPE_CHECKING:
    from langfuse.model import TextPromptClient

log = logging.getLogger(__name__)

_PREFIX = "junbeop-"
_LABEL = "production"
_REFRESH_SECONDS = 60


@dataclass(frozen=True)
class Prompt:
    """A whole system message. It has no variables, so a model server can cache it."""

    name: str
    text: str
    version: str  # file:<digest> or langfuse:<number>
    served: "TextPromptClient | None" = None


class Prompts:
    def __init__(self, tracer: Tracer | None = None) -> None:
        self._client = tracer.client if tracer else None
        self._served: dict[str, Prompt] = {}
        self._refresher: threading.Thread | None = None
        self._next_refresh = 0.0

    def get(self, name: str) -> Prompt:
        """Never waits for Langfuse: what is due is fetched in the background."""
        busy = self._refresher is not None and self._refresher.is_alive()
        if self._client is not None and not busy and time.monotonic() >= self._next_refresh:
            self._next_refresh = time.monotonic() + _REFRESH_SECONDS
            self._refresher = threading.Thread(target=self.refresh, daemon=True)
            self._refresher.start()
        return self._served.get(name) or _from_files()[name]

    def files(self) -> list[Prompt]:
        return list(_from_files().values())

    def refresh(self) -> None:
        """Fetch the production version of each prompt. On failure the last one stays."""
        if self._client is None:
            return
        from langfuse.api import NotFoundError

        for name in _from_files():
            try:
                served = self._client.get_prompt(
                    _PREFIX + name, label=_LABEL, cache_ttl_seconds=0, max_retries=0
                )
            except NotFoundError:
                self._served.pop(name, None)
            except Exception as error:
                log.warning("Langfuse did not serve the prompt %s: %s", name, error)
                return
            else:
                if isinstance(served.prompt, str) and served.prompt.strip():
                    version = f"langfuse:{served.version}"
                    self._served[name] = Prompt(name, served.prompt, version, served)

    def push(self) -> dict[str, int]:
        """Make each file the production version in Langfuse, and return the version numbers."""
        if self._client is None:
            raise JunbeopError(
                "Langfuse is not configured: set LANGFUSE_HOST, LANGFUSE_PUBLIC_KEY and "
                "LANGFUSE_SECRET_KEY."
            )
        try:
            return {
                prompt.name: self._client.create_prompt(
                    name=_PREFIX + prompt.name,
                    prompt=prompt.text,
                    labels=[_LABEL],
                    type="text",
                    commit_message=prompt.version,
                ).version
                for prompt in self.files()
            }
        except Exception as error:
            raise JunbeopError(f"Langfuse did not accept the prompts: {error}") from error


@cache
def _from_files() -> dict[str, Prompt]:
    prompts = {}
    for file in sorted(files("prompts").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".txt"):
            name, text = file.name.removesuffix(".txt"), file.read_text(encoding="utf-8").strip()
            prompts[name] = Prompt(name, text, f"file:{sha256(text.encode()).hexdigest()[:12]}")
    return prompts
