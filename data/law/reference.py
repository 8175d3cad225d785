"""An edge of the reference graph."""

from enum import StrEnum

from msgspec import Struct


class Relation(StrEnum):
    IMPLEMENTS = "implements"  # a lower instrument supplies what the target delegates
    PENALISES = "penalises"  # a 벌칙, 과태료 or 과징금 for breaking the target
    INTERPRETS = "interprets"  # a 법령해석 or 비조치의견서 rests on the target
    APPLIES = "applies"  # a case applied the target
    CITES = "cites"


class Reference(Struct, frozen=True, array_like=True, gc=False):
    """The words of `origin` name `target`. Both are evidence ids; the target may not exist."""

    origin: str
    origin_pinpoint: str
    target: str
    target_pinpoint: str
    relation: Relation
