"""A provision is one citable unit, as it read during one span of days."""

from bisect import bisect
from collections.abc import Iterator
from datetime import date
from enum import StrEnum

from msgspec import Struct

from data.law.source import Edition, Source
from data.law.table import Cell, Table

ID_SEPARATOR = "||"
UNNUMBERED = "게시번호"  # with the id of its page, cites a reply whose 일련번호 is unknown
QUESTION, ANSWER = "질의요지", "회답"  # the labels of an official reply's parts
VOID = "무효"  # the outcome of an official reply that no longer has effect


class Kind(StrEnum):
    ARTICLE = "article"  # 제55조, 제4-20조의2
    SECTION = "section"  # 11, 2.2.1
    ANNEX = "annex"  # 별표2, 별표2의2, 별지1
    ADDENDUM = "addendum"  # one whole 부칙: 부칙제17112호, 부칙2021-03-25, 부칙
    EXCERPT = "excerpt"  # a heading or page of a document with no numbering; a preamble
    CASE = "case"


class Role(StrEnum):
    """Whose words a part of a case is. Only holdings, orders and reasoning may be quoted."""

    ISSUE = "issue"  # 판시사항, 안건명
    HOLDING = "holding"  # 판결요지
    ORDER = "order"  # 주문
    FACTS = "facts"
    ARGUMENT = (
        "argument"  # a party's claims, 청구취지, 질의요지, a dissent, a rejected lower ruling
    )
    REASONING = "reasoning"  # the court's or committee's own judgment
    FORMALITY = "formality"  # parties, counsel, 참조조문, judges, appended statutes


class Clause(Struct, frozen=True, array_like=True, gc=False):
    """A 항, 호 or 목, or a part of a case.

    `start:end` spans its own words in the provision's text, marker included, children excluded.
    `label` is how it is cited: 제1항, 제2호의2, 가목, or the marker itself, as in `1)` and 주문.
    Unnumbered prose, such as the body of an article with no 항, has an empty label.
    """

    label: str
    start: int
    end: int
    children: tuple["Clause", ...] = ()
    role: Role | None = None

    @property
    def stop(self) -> int:
        """Where the clause ends once its children are counted."""
        return self.children[-1].stop if self.children else self.end


class Case(Struct, frozen=True, kw_only=True, omit_defaults=True):
    tribunal: str
    decided: date | None = None
    outcome: str | None = None  # short: 상고기각, 파기환송, 일부인용
    compensation_ratio: str | None = None  # 배상비율, only where the decision states one
    lower_cases: tuple[str, ...] = ()  # case numbers of the judgments under appeal
    reversed_by: str | None = None  # the evidence id of a later judgment in the corpus


class Doubt(Struct, frozen=True, array_like=True, gc=False):
    """Days on which the stored editions do not settle a provision's text."""

    start: date
    end: date  # the first day that is settled again
    notice: str  # in Korean


Path = tuple[Clause, ...]  # a clause, after its ancestors


class Provision(Struct, frozen=True, kw_only=True, omit_defaults=True):
    source: str  # Source.key
    citation_id: str
    kind: Kind
    title: str
    text: str  # whole and plain, heading included, one clause a line
    headings: tuple[str, ...] = ()  # the 편, 장, 절 and 관 above it
    clauses: tuple[Clause, ...] = ()
    tables: tuple[Table, ...] = ()
    aliases: tuple[str, ...] = ()  # other spellings of citation_id, such as joined case numbers
    deleted: bool = False
    deleted_on: date | None = None  # as marked in the text: the day of promulgation
    valid_from: date | None = None  # None: on any day
    valid_until: date | None = None  # the first day on which this text no longer applies
    edition: Edition | None = None  # the earliest stored edition that has this text
    amended_on: date | None = None  # when the change that made this text was promulgated
    start_uncertain: bool = False  # valid_from is only the latest day that it can have started
    doubts: tuple[Doubt, ...] = ()
    case: Case | None = None
    url: str | None = None

    @property
    def evidence_id(self) -> str:
        return f"{self.source}{ID_SEPARATOR}{self.citation_id}"

    def paths(self) -> Iterator[Path]:
        """Every clause in reading order, each preceded by its ancestors."""
        pending: list[Path] = [(clause,) for clause in reversed(self.clauses)]
        while pending:
            path = pending.pop()
            yield path
            pending.extend((*path, child) for child in reversed(path[-1].children))

    def table_of(self, clause: Clause) -> Table | None:
        """The table that a clause is a row of."""
        span = clause.start, clause.end
        if not (place := bisect(self.tables, span, key=lambda table: table.headings)):
            return None
        table = self.tables[place - 1]
        return table if table.rows[bisect(table.rows, span) - 1] == span else None

    def cells(self, clause: Clause) -> list[Cell]:
        """Empty unless the clause is a row."""
        table = self.table_of(clause)
        return table.cells(self.text, (clause.start, clause.end)) if table else []


def is_official_reply(provision: Provision) -> bool:
    return any(part.label == ANSWER for part in provision.clauses)


def official_answer(provision: Provision) -> tuple[Clause, ...] | None:
    """The path to a reply's 회답, unless that only points to its reasons."""
    parts = (part for part in provision.clauses if part.label == ANSWER)
    paths = ((part, words) for part in parts for words in part.children)
    return next((path for path in paths if path[-1].role is Role.HOLDING), None)


def pinpoint(path: tuple[Clause, ...]) -> str:
    """제1항제2호가목."""
    return "".join(clause.label for clause in path)


class Document(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one file says of one source: an edition of it, or some of its cases."""

    source: Source
    provisions: tuple[Provision, ...]
    remarks: tuple[str, ...] = ()  # for the ingest report, such as "no numbering; cited by page"
    rewrapped: bool = False  # its lines were joined again, so some spaces are guesses

    @property
    def is_annex(self) -> bool:
        """Only 별표 and 별지, which join their rule and are no edition of it."""
        return all(provision.kind is Kind.ANNEX for provision in self.provisions)
