"""Words that a restatement may use for one another, and words that exclude one another."""

import re
from collections import defaultdict
from functools import cache
from importlib.resources import files


def synonyms(form: str) -> tuple[str, ...]:
    return tuple(_synonyms().get(form, ()))


@cache
def opposites() -> list[list[re.Pattern[str]]]:
    """Sets whose members exclude each other. Each pattern finds one member, in squeezed text."""
    lines = _lines("opposites.txt")
    return [[re.compile(each.replace("/", "|")) for each in line.split()] for line in lines]


@cache
def _synonyms() -> dict[str, list[str]]:
    table: dict[str, list[str]] = defaultdict(list)
    for line in _lines("synonyms.txt"):
        everyday, _, legal = line.partition(":")
        for word in everyday.split():
            table[word] += (legal or everyday).split()
    return table


def _lines(name: str) -> list[str]:
    lines = (files(__package__) / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
