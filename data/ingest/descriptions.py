"""Plain words for a provision: the shipped ones, or those an LLM wrote for a firm's own rule."""

from collections.abc import Callable

from data.errors import IngestError, ModelError
from data.ingest.memo import Memo
from data.ingest.report import Track
from data.law.library import Entry, Library
from data.law.provision import Kind, Provision
from data.law.source import Authority
from data.vocabulary.plain_words import fingerprint, plain_words

_TOPIC = "described"


class Descriptions:
    def __init__(self, memo: Memo) -> None:
        self._memo = memo

    def of(self, provision: Provision) -> list[str]:
        written = self._memo.get(_TOPIC, [_key(provision)]).values()
        return plain_words(provision) or [line.decode() for line in written]

    def write(
        self, library: Library, describe: Callable[[Provision], str], track: Track
    ) -> list[Entry]:
        """Describe the firm's articles that have no words yet. Returns all of its articles."""
        entries = [
            entry
            for entry in library.entries
            if library.sources[entry.source].authority is Authority.FIRM_RULE
            and entry.kind is not Kind.ADDENDUM
            and not entry.deleted
        ]
        for provision in map(library.load, track(entries, "Writing plain words")):
            if self.of(provision):
                continue
            try:
                self._memo.put(_TOPIC, {_key(provision): describe(provision).encode()})
            except ModelError as error:
                raise IngestError(
                    f"Writing plain words for {provision.evidence_id} failed: {error} The index "
                    "is unchanged, and the next run resumes here."
                ) from error
        return entries


def _key(provision: Provision) -> str:
    return f"{provision.evidence_id} {fingerprint(provision)}"
