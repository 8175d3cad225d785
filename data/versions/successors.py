"""Where a deleted article went, and which Acts were repealed outright."""

import re
from datetime import date
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from data.law.provision import ID_SEPARATOR, Provision
from data.law.source import source_key
from data.versions.marks import moved_to


class MovedArticle(Struct, frozen=True):
    id: str
    title: str
    now: dict[str, str]


class Move(Struct, frozen=True):
    origin: str = msgspec.field(name="from")
    to: str
    effective: date
    articles: list[MovedArticle]


class Repeal(Struct, frozen=True):
    by: str
    effective: date
    acts: list[str]


class Table(Struct, frozen=True):
    moves: list[Move]
    repeals: list[Repeal]


@cache
def table() -> Table:
    content = files("data.versions").joinpath("successors.toml").read_bytes()
    return msgspec.toml.decode(content, type=Table)


@cache
def _moves() -> dict[str, tuple[Move, MovedArticle]]:
    return {
        f"{source_key(move.origin)}{ID_SEPARATOR}{article.id}": (move, article)
        for move in table().moves
        for article in move.articles
    }


def move_of(evidence_id: str) -> tuple[Move, MovedArticle] | None:
    return _moves().get(evidence_id)


def successors(deleted: Provision) -> list[str]:
    """Evidence ids, closest first. Their source need not be loaded."""
    if found := move_of(deleted.evidence_id):
        source, articles = source_key(found[0].to), list(found[1].now)
    else:
        source, articles = deleted.source, moved_to(deleted.text)
    return [f"{source}{ID_SEPARATOR}{article}" for article in articles]


def repealed_acts(text: str, as_of: date) -> list[tuple[Repeal, list[str]]]:
    """The repealed Acts that a text cites an article of, or calls 구."""
    found = [
        (repeal, [act for act in repeal.acts if _mention(act).search(text)])
        for repeal in table().repeals
        if repeal.effective <= as_of
    ]
    return [(repeal, acts) for repeal, acts in found if acts]


@cache
def _mention(act: str) -> re.Pattern[str]:
    name = " ?".join(source_key(act))
    cited = r"[」’'”]?\s?(?:시행령|시행규칙)?\s?(?:\(|제\s?\d|상|위반|에\s?(?:의|따))"
    return re.compile(rf"(?<![가-힣])(?:{name}{cited}|구\s?[「‘]?{name})")
