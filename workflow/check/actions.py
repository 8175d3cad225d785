"""The things that the agent can do. Two equal actions are one action repeated."""

from dataclasses import dataclass
from typing import ClassVar

from workflow.check.replies import StepName

MOST_STEPS = 10
MOST_REPLANS = 2
MOST_FETCHED = 8


@dataclass(frozen=True)
class Search:
    name: ClassVar[StepName] = "search"
    query: str
    source: str | None = None


@dataclass(frozen=True)
class Fetch:
    name: ClassVar[StepName] = "fetch"
    evidence_ids: tuple[str, ...]


@dataclass(frozen=True)
class ReadAround:
    """The decrees that fill these provisions' delegations, and the penalties for breaking them."""

    name: ClassVar[StepName] = "read_around"
    evidence_ids: tuple[str, ...]


@dataclass(frozen=True)
class Calculate:
    name: ClassVar[StepName] = "calculate"
    formula: str
    values: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Align:
    """A model's word that a span of the claim means what a span of a rule does."""

    name: ClassVar[StepName] = "align"
    ours: str
    theirs: str


@dataclass(frozen=True)
class Replan:
    name: ClassVar[StepName] = "replan"
    attempt: int


@dataclass(frozen=True)
class Finish:
    name: ClassVar[StepName] = "finish"


Action = Search | Fetch | ReadAround | Calculate | Align | Replan | Finish
