"""Statutes, decrees and 행정규칙 as the state publishes them, whatever the file format."""

from msgspec.structs import replace

from data.law.source import Authority, Edition, Lane, Source
from data.parse.assembly import edition_url, official_url


def authority_of_kind(kind: str) -> Authority:
    """From 법종구분 or 행정규칙종류: 법률, 대통령령, 총리령, 금융위원회고시, 훈령."""
    if kind in ("법률", "헌법"):
        return Authority.STATUTE
    if kind == "대통령령":
        return Authority.DECREE
    if kind.endswith(("총리령", "부령", "대법원규칙", "헌법재판소규칙")):
        return Authority.ORDINANCE
    return Authority.NOTICE


def official_source(name: str, kind: str, edition: Edition, short_name: str = "") -> Source:
    authority = authority_of_kind(kind)
    edition = replace(
        edition,
        number=(edition.number or "").lstrip("0") or None,
        url=edition_url(edition, authority),
    )
    return Source(
        name=name,
        lane=Lane.LAWS,
        authority=authority,
        short_names=(short_name,) if short_name else (),
        url=official_url(name, authority),
        editions=(edition,),
    )
