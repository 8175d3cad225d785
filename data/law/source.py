"""A source is one statute, rulebook or body of cases, in one or more editions."""

from datetime import date
from enum import StrEnum

from msgspec import Struct

from data.law.flaws import Flaw
from data.law.text import clean

COURT_CASES = "법원판례"
MEDIATION_CASES = "금융감독원분쟁조정"
FSC_INTERPRETATIONS = "금융위원회법령해석"
FSC_NO_ACTIONS = "금융위원회비조치의견서"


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
    NO_ACTION = "no_action"
    FIRM_RULE = "firm_rule"
    EXCHANGE_RULE = "exchange_rule"
    ASSOCIATION_RULE = "association_rule"
    ASSOCIATION_MODEL = "association_model"
    COURT = "court"
    MEDIATION = "mediation"

    @property
    def label(self) -> str:
        return _AUTHORITY_LABELS[self]

    @property
    def replies(self) -> bool:
        """Whether it answers questions of law, rather than deciding disputes."""
        return self in (Authority.INTERPRETATION, Authority.NO_ACTION)

    @property
    def binds(self) -> bool:
        """Whether a firm's own rules must keep to it. A KOFIA model rule is only advice."""
        laws = (Authority.STATUTE, Authority.DECREE, Authority.ORDINANCE, Authority.NOTICE)
        return self in (*laws, Authority.EXCHANGE_RULE, Authority.ASSOCIATION_RULE)


_AUTHORITY_LABELS = {
    Authority.STATUTE: "법률",
    Authority.DECREE: "대통령령",
    Authority.ORDINANCE: "총리령·부령",
    Authority.NOTICE: "고시",
    Authority.INTERPRETATION: "법령해석",
    Authority.NO_ACTION: "비조치의견서",
    Authority.FIRM_RULE: "사내 규정",
    Authority.EXCHANGE_RULE: "거래소ㆍ예탁결제원 규정",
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
    annex_files: bool = False  # its annexes came one by one, so any may be missing
    flaws: tuple[Flaw, ...] = ()  # of its newest edition

    @property
    def key(self) -> str:
        return source_key(self.name)


def source_key(name: str) -> str:
    """The first half of an evidence id."""
    return "".join(clean(name).split())
