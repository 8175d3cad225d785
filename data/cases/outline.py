"""A case as named parts, each a run of paragraphs in which every span has a role."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from data.law.provision import Clause, Role

QUOTABLE = frozenset({Role.HOLDING, Role.ORDER, Role.REASONING})


class Span(NamedTuple):
    text: str
    role: Role


Paragraph = list[Span]


class Part(NamedTuple):
    label: str
    heading: str
    role: Role
    paragraphs: list[Paragraph]


def uniform(lines: Iterable[str], role: Role) -> list[Paragraph]:
    return [[Span(line, role)] for line in lines]


def words_of(parts: Iterable[Part], *roles: Role) -> Iterator[str]:
    for part in parts:
        for paragraph in part.paragraphs:
            yield from (span.text for span in paragraph if span.role in roles)


def assemble(parts: Sequence[Part]) -> tuple[str, tuple[Clause, ...]]:
    """The text, one paragraph a line, and the clauses that cover it."""
    lines, clauses, position = [], [], 0
    for part in parts:
        start, end = position, position + len(part.heading)
        lines.append(part.heading)
        position = end + 1
        children = []
        for paragraph in part.paragraphs:
            lines.append(" ".join(span.text for span in paragraph))
            for span in paragraph:
                children.append(Clause("", position, position + len(span.text), role=span.role))
                position += len(span.text) + 1
        clauses.append(Clause(part.label, start, end, tuple(children), part.role))
    return "\n".join(lines), tuple(clauses)
