"""Failures that a user can act on. Each message names the cause and, if there is one, the cure."""

from collections.abc import Sequence


class JunbeopError(Exception):
    """Shown to the user as a message, without a traceback."""


class UnreadableFileError(JunbeopError):
    """One file cannot be ingested; the others can go on."""


class FetchError(JunbeopError):
    """A site did not deliver a document."""


class IngestError(JunbeopError):
    """An ingest stopped, and the previous index still serves."""


class IndexUnavailableError(JunbeopError):
    """There is no index, or it cannot be read. Never to be reported as "no grounds"."""


class OutdatedIndexError(IndexUnavailableError):
    """The index is whole, but must be built again from its originals for this release."""


class ModelError(JunbeopError):
    """An LLM, embedder or reranker is down, late or talking nonsense."""


class ForbiddenError(JunbeopError):
    """The caller is known, and may not do this."""


class NotFoundError(JunbeopError):
    """A provision or source is not in the corpus, or was not on the date asked for."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = list(suggestions)
