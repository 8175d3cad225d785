"""A source is one statute, rulebook or body of cases, in one or more editions."""

from datetime import date
from enum import StrEnum

from msgspec import Struct

from data.law.flaws import Flaw
from data.law.text import clean

COURT_CASES = "법원판례"
MEDIATION_CASES = "금융감독원분쟁조정"


class Lane(StrEnum):
    RULES = "규정"
    LAWS = "법규"
    CASES = "사례"


class Authority(StrEnum):
    STATUTE = "statute"
    DECREE = "decree"
    ORDINANCE = "ordinance"
    NOTICE = "notice"
    INTERPRETATION = "interpretation"
    FIRM_RULE = "firm_rule"
    ASSOCIATION_RULE = "association_rule"
    ASSOCIATION_MODEL = "association_model"
    COURT = "court"
    MEDIATION = "mediation"

    @property
    def label(self) -> str:
        return _AUTHORITY_LABELS[self]


_AUTHORITY_LABELS = {
    Authority.STATUTE: "법률",
    Authority.DECREE: "대통령령",
    Authority.ORDINANCE: "총리령·부령",
    Authority.NOTICE: "고시",
    Authority.INTERPRETATION: "법령해석",
    Authority.FIRM_RULE: "사내 규정",
    Authority.ASSOCIATION_RULE: "협회 규정",
    Authority.ASSOCIATION_MODEL: "협회 표준안(모범 기준)",
    Authority.COURT: "판례",
    Authority.MEDIATION: "분쟁조정",
}


class Edition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One published text of a source. A rulebook may carry no date at all."""

    promulgated: date | None = None
    effective: date | None = None
    number: str | None = None  # 공포번호 or 발령번호
    serial: str | None = None  # the publisher's id of this text: 법령일련번호, historySeq
    confirmed: date | None = None  # the last day on which this text was known to be current
    url: str | None = None


class Source(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str  # as published, with its spaces
    lane: Lane
    authority: Authority
    short_names: tuple[str, ...] = ()
    url: str | None = None
    editions: tuple[Edition, ...] = ()  # in order of promulgation; empty for cases
    flaws: tuple[Flaw, ...] = ()  # of its newest edition

    @property
    def key(self) -> str:
        return source_key(self.name)


def source_key(name: str) -> str:
    """The first half of an evidence id."""
    return "".join(clean(name).split())
