"""What was fetched before: originals, and the lists that led to them."""

import re
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path, PurePath
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from data.errors import FetchError, UnreadableFileError
from data.files import save
from data.ingest.inputs import Input
from data.ingest.report import Note
from data.law.provision import Document
from data.law.text import clean
from data.parse.documents import Hints, parse_file

T = TypeVar("T")

_FORMAT = "1"


class Download(NamedTuple):
    filename: str
    content: bytes
    hints: Hints

    def documents(self) -> list[Document]:
        try:
            return parse_file(self.content, self.filename, self.hints)
        except UnreadableFileError as error:
            raise FetchError(f"what arrived cannot be read: {error}") from None
        except Exception as error:  # one odd file must not stop the others
            raise FetchError(f"the parser failed on what arrived ({error!r})") from error


class _Stored(Struct, frozen=True):
    path: str
    size: int
    hints: Hints


class Cache:
    """A failed refresh is noted in `stale`, and the earlier copy stays in use."""

    def __init__(self, folder: Path, *, refresh: bool) -> None:
        self._folder = folder.absolute() / f"v{_FORMAT}"
        self._refresh = refresh
        self._fresh: set[str] = set()  # two searches may list one judgment
        self.stale: list[Note] = []

    def listing(self, name: str, key: str, kind: type[T], fetch: Callable[[], T]) -> T:
        return self._recall(name, key, self._record(key, kind), fetch)

    def held(self, key: str) -> Input | None:
        """For a document that never changes, and so needs no refresh."""
        stored = self._whole(key)
        return Input(self._folder / stored.path, stored.hints) if stored else None

    def document(self, name: str, key: str, fetch: Callable[[], Download]) -> Input:
        latest = self._recall(name, key, self._whole(key), lambda: self._store(fetch()))
        return Input(self._folder / latest.path, latest.hints)

    def _recall(self, name: str, key: str, known: T | None, fetch: Callable[[], T]) -> T:
        if known is not None and (not self._refresh or key in self._fresh):
            return known
        try:
            fresh = fetch()
        except FetchError as error:
            if known is None:
                raise
            self.stale.append(Note(name, f"not refreshed, so the cached copy is used: {error}"))
            return known
        _write(self._record_path(key), msgspec.json.encode(fresh))
        self._fresh.add(key)
        return fresh

    def _store(self, download: Download) -> _Stored:
        """Filed by content, so that a kill at any moment leaves each record with its own file."""
        download.documents()
        path = f"files/{_digest(download.content)}/{_safe_name(download.filename)}"
        _write(self._folder / path, download.content)
        return _Stored(path, len(download.content), download.hints)

    def _whole(self, key: str) -> _Stored | None:
        if stored := self._record(key, _Stored):
            path = self._folder / stored.path
            return stored if path.is_file() and path.stat().st_size == stored.size else None
        return None

    def _record(self, key: str, kind: type[T]) -> T | None:
        try:
            return msgspec.json.decode(self._record_path(key).read_bytes(), type=kind)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def _record_path(self, key: str) -> Path:
        return self._folder / "records" / f"{_digest(key.encode())}.json"


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=10).hexdigest()


def _safe_name(filename: str) -> str:
    """Sites choose these names. The cut keeps them within a file system's 255 bytes."""
    name = PurePath(re.sub(r"[^\w .,()\[\]·-]", "_", clean(filename)).strip(" .") or "file")
    return name.stem[:55] + name.suffix[:6]


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    save(path, content)
