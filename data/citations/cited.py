"""A citation found in a text, and what checking it showed."""

from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    VALID = "valid"
    DELETED = "deleted"
    NO_SUCH_ARTICLE = "no_such_article"
    NO_SUCH_PARAGRAPH = "no_such_paragraph"
    WRONG_TITLE = "wrong_title"
    OUTSIDE_CORPUS = "outside_corpus"
    UNRESOLVED = "unresolved"

    @property
    def is_wrong(self) -> bool:
        """The writer's mistake, as opposed to something that we cannot check."""
        return self not in (Status.VALID, Status.OUTSIDE_CORPUS, Status.UNRESOLVED)


class Finding(Struct, frozen=True):
    status: Status
    message: str  # in Korean
    evidence_id: str | None = None
    suggestions: tuple[str, ...] = ()  # ids that exist


class Cited(Struct, frozen=True, kw_only=True):
    start: int
    end: int
    text: str
    source: str | None  # the key of a loaded source
    evidence_id: str | None  # always an id in the library, though perhaps a deleted one
    pinpoint: str
    status: Status
    message: str
    suggestions: tuple[str, ...] = ()
    citation_id: str = ""  # as written, in normal form, whether or not it exists
    former: bool = False  # 구 자본시장법, 종전의 「증권거래법」
    closes_range: bool = False  # the 제19조 of "제17조부터 제19조까지"
    between: tuple[str, ...] = ()  # at the end of a range: the first ids strictly inside it
    further_part: bool = False  # the 제3항 of "제19조제1항 및 제3항"
