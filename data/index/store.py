"""The little that Junbeop asks of Qdrant, so that ranking is written once above both engines."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from enum import StrEnum
from secrets import token_hex
from typing import Any, NamedTuple, Protocol


class Field(StrEnum):
    """The named vectors. The last two are dense."""

    WHOLE = "whole"
    PASSAGE = "passage"
    SUMMARY = "summary"  # of a case, or an example inquiry on a rule
    CLAUSE = "clause"  # the matcher's
    DENSE = "dense"  # an embedder's, of a passage


SPARSE_FIELDS = (Field.WHOLE, Field.PASSAGE, Field.SUMMARY)

# Payload keys. Days are ordinals, and UNTIL is exclusive.
LANE, SOURCE, FROM, UNTIL = "lane", "source", "from", "until"


class Sparse(NamedTuple):
    indices: list[int]
    values: list[float]


Vector = Sparse | list[float]


class Point(NamedTuple):
    id: int
    vectors: Mapping[Field, Vector]
    payload: dict[str, Any]


class Probe(NamedTuple):
    """One nearest-neighbour search among the points of a lane that apply on a day."""

    field: Field
    vector: Vector
    lane: str
    day: int
    limit: int
    sources: tuple[str, ...] = ()  # empty: any


Matches = list[tuple[int, float]]


class Store(Protocol):
    """A published generation. Failures are raised as IndexUnavailableError."""

    def payloads(self, ids: Sequence[int]) -> list[dict[str, Any]]: ...

    def nearest(self, probes: Sequence[Probe]) -> list[Matches]: ...

    def note(self) -> bytes:
        """What was worked out from it after publishing, or from the generation that it copied."""

    def leave_note(self, content: bytes) -> None: ...


class Draft(Protocol):
    """A generation that no reader can see yet."""

    def upsert(self, points: Sequence[Point]) -> None: ...

    def delete(self, ids: Sequence[int]) -> None: ...


class Backend(Protocol):
    def current(self) -> str | None:
        """The name of the published generation."""

    def open(self, name: str) -> Store: ...

    def draft(self, base: str | None, dense_size: int | None) -> AbstractContextManager[Draft]:
        """Start from a copy of `base`. Leaving without an error publishes, in one step."""


def generation_name(moment: datetime) -> str:
    """Names sort by age."""
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%S}-{token_hex(3)}"
