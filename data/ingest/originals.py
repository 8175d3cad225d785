"""The original files behind an index, from which it can always be rebuilt."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from data.errors import IngestError, UnreadableFileError
from data.files import save
from data.index.disk import require_room
from data.ingest.inputs import Input, legible
from data.ingest.memo import Memo
from data.law.provision import Document, Kind
from data.law.text import clean
from data.parse.documents import Hints, parse_file
from data.readers.content import MAX_FILE_BYTES

LEDGER_FORMAT = 1
_ANNEX_SLOT = "annex"


class Original(Struct, frozen=True):
    digest: str
    filename: str
    hints: Hints


class Holding(Struct, frozen=True):
    """One document of an original, in the ledger."""

    original: Original
    source: str
    slot: str  # documents with the same source and slot are copies of one edition
    cases: bool = False

    @property
    def is_annex(self) -> bool:
        return self.slot == _ANNEX_SLOT


class Ledger(Struct, frozen=True):
    holdings: list[Holding] = []  # oldest first
    format: int = LEDGER_FORMAT
    paths: dict[str, str] = {}  # where each original was read, by its digest
    saved: dict[str, float] = {}  # and its file's time, when it was first read
    superseded: dict[str, list[str]] = {}  # fingerprints of replaced texts, by source
    trimmed: frozenset[str] = frozenset()  # digests of originals that had a source removed

    def by_source(self) -> dict[str, list[Holding]]:
        shelves: dict[str, list[Holding]] = {}
        for holding in self.holdings:
            shelves.setdefault(holding.source, []).append(holding)
        return shelves

    def reverting(self, source: str, earlier: "Ledger") -> "Ledger":
        """With one source as an earlier ledger had it."""
        others = [holding for holding in self.holdings if holding.source != source]
        return Ledger(
            [*others, *earlier.by_source().get(source, [])],
            paths=earlier.paths | self.paths,
            saved=earlier.saved | self.saved,
            superseded=self.superseded | {source: earlier.superseded.get(source, [])},
        )


class Originals:
    def __init__(self, folder: Path, memo: Memo, recipe: str) -> None:
        self._folder = folder
        self._memo = memo
        self._topic = f"parsed:{recipe}"
        self._copy = folder / "ledger.json"
        self._parsed: dict[Original, list[Document]] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def keep(self, original: Original, content: bytes) -> None:
        path = self._folder / original.digest
        if not path.exists() or path.stat().st_size != len(content):
            require_room(self._folder, len(content))
            save(path, content)

    def parse(self, original: Original, content: bytes | None = None) -> list[Document]:
        key = sha256(msgspec.msgpack.encode(original)).hexdigest()
        outcome: list[Document] | str
        if known := self._memo.get(self._topic, [key]):
            outcome = msgspec.msgpack.decode(known[key], type=list[Document] | str)
        else:
            require_room(self._folder)
            outcome = _documents_or_cause(
                original, self._stored(original) if content is None else content
            )
            self._memo.put(self._topic, {key: msgspec.msgpack.encode(outcome)})
        if isinstance(outcome, str):
            raise UnreadableFileError(outcome)
        return outcome

    def documents(self, original: Original) -> list[Document]:
        """What the index holds already must not vanish as one more unreadable file."""
        try:
            if original not in self._parsed:
                self._parsed[original] = self.parse(original)
        except UnreadableFileError as error:
            raise IngestError(f"The stored {original.filename} is unreadable: {error}") from error
        return self._parsed[original]

    def document(self, holding: Holding) -> Document:
        documents = self.documents(holding.original)
        matching = (d for d in documents if holding_of(holding.original, d) == holding)
        return next(matching, documents[0])

    def documents_of(self, shelf: Sequence[Holding]) -> list[Document]:
        """All of one source's, in the order ingested."""
        return [
            document
            for original in dict.fromkeys(holding.original for holding in shelf)
            for document in self.documents(original)
            if document.source.key == shelf[0].source
        ]

    def ledger_copy(self) -> Ledger:
        """The generation holds the ledger that counts. This copy outlives a lost index."""
        if not self._copy.exists():
            return Ledger()
        try:
            ledger = msgspec.json.decode(self._copy.read_bytes(), type=Ledger)
        except msgspec.DecodeError as error:
            raise IngestError(f"{self._copy} is damaged ({error}). Restore it.") from error
        if ledger.format != LEDGER_FORMAT:
            raise IngestError(f"{self._copy} was written by a newer Junbeop. Upgrade this one.")
        return ledger

    def save_ledger_copy(self, ledger: Ledger) -> None:
        save(self._copy, msgspec.json.encode(ledger))

    def _stored(self, original: Original) -> bytes:
        path = self._folder / original.digest
        if not path.exists() or sha256(content := path.read_bytes()).hexdigest() != original.digest:
            if path.exists():
                path.rename(path.with_suffix(".damaged"))  # makes way for a good copy
            raise IngestError(
                f"The original of {original.filename} is missing or damaged in {self._folder}. "
                "Restore that folder, or ingest the file again."
            )
        return content


def read_input(given: Input) -> tuple[Original, bytes]:
    try:
        if given.path.exists() and not (given.path.is_file() or given.path.is_dir()):
            raise UnreadableFileError("not a regular file")
        with given.path.open("rb") as file:
            if given.path.stat().st_size > MAX_FILE_BYTES:
                raise UnreadableFileError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MB")
            content = file.read()
    except OSError as error:
        raise UnreadableFileError(error.strerror or str(error)) from error
    filename = clean(legible(Path(given.path.name)))
    return Original(sha256(content).hexdigest(), filename, given.hints), content


def holding_of(original: Original, document: Document) -> Holding:
    source = document.source
    if all(provision.kind is Kind.CASE for provision in document.provisions):
        # Only reading two cases can tell whether they are one, so no file replaces another.
        return Holding(original, source.key, original.digest, cases=True)
    if document.is_annex:
        return Holding(original, source.key, _ANNEX_SLOT)
    slot = " ".join(f"{e.promulgated} {e.effective} {e.number}" for e in source.editions)
    return Holding(original, source.key, slot)


def _documents_or_cause(original: Original, content: bytes) -> list[Document] | str:
    try:
        return parse_file(content, original.filename, original.hints)
    except UnreadableFileError as error:
        return str(error)
    except MemoryError:
        raise
    except Exception as error:  # one odd file must not stop the others
        return f"the parser failed on it ({error!r})"
