"""Prompts come from the files in prompts/, or from Langfuse once it has delivered them."""

import threading
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING

from data.errors import JunbeopError
from workflow.tracing.tracer import Tracer

if TYPE_CHECKING:
    from langfuse.model import TextPromptClient

_PREFIX = "junbeop-"
_LABEL = "production"
_RETRY_SECONDS = 60


@dataclass(frozen=True)
class Prompt:
    """A whole system message. It has no variables, so a model server can cache it."""

    name: str
    text: str
    version: str  # file:<digest> or langfuse:<number>
    served: "TextPromptClient | None" = None


class Prompts:
    """The SDK caches and refreshes a prompt. Only its first fetch blocks, so a thread does that."""

    def __init__(self, tracer: Tracer | None = None) -> None:
        self._client = tracer.client if tracer else None
        self._cached: set[str] = set()
        if tracer and tracer.enabled:
            threading.Thread(target=self._keep_fetching, args=[tracer.closed], daemon=True).start()

    def get(self, name: str) -> Prompt:
        return (self._served(name) if name in self._cached else None) or _from_files()[name]

    def files(self) -> list[Prompt]:
        return list(_from_files().values())

    def fetch(self) -> None:
        for name in _from_files().keys() - self._cached:
            self._served(name)

    def _keep_fetching(self, closed: threading.Event) -> None:
        while not closed.is_set():
            self.fetch()
            closed.wait(_RETRY_SECONDS)

    def _served(self, name: str) -> Prompt | None:
        assert self._client
        try:
            served = self._client.get_prompt(
                _PREFIX + name, label=_LABEL, max_retries=0, fetch_timeout_seconds=2
            )
        except Exception:  # the SDK has logged why
            self._cached.discard(name)
            return None
        self._cached.add(name)
        usable = isinstance(served.prompt, str) and served.prompt.strip()
        return Prompt(name, served.prompt, f"langfuse:{served.version}", served) if usable else None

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
