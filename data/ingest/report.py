"""What an ingest tells the maintainer, while it runs and when it ends."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from data.law.source import Authority, Lane

T = TypeVar("T")


class Track(Protocol):
    """Yields the items, showing how far the named stage has come."""

    def __call__(self, items: Sequence[T], stage: str, /) -> Iterable[T]: ...


def untracked(items: Sequence[T], stage: str, /) -> Iterable[T]:
    return items


class Note(Struct, frozen=True):
    file: str
    text: str


class SourceCount(Struct, frozen=True):
    name: str
    lane: Lane
    authority: Authority
    editions: int
    provisions: int
    change: Literal["added", "updated", "unchanged"]


class Report(Struct):
    files: int = 0  # ingested now, or already in the index as they are
    sources: list[SourceCount] = []
    failures: list[Note] = []
    remarks: list[Note] = []
    generation: str | None = None
    laxer: int | None = None  # of the firm's articles, if it has any: those laxer than the law
    error: str | None = None  # why the run as a whole failed
