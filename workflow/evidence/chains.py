"""Lay quotes out in a fixed number of places, each followed by what completes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workflow.evidence.quotes import Quote
from workflow.evidence.reader import Reader


@dataclass(slots=True)
class Link:
    quote: Quote
    fills: Quote | None = None  # the quote whose delegation this one fills


def lay_out(
    reader: Reader, essential: Sequence[Quote], ranked: Sequence[Quote], room: int
) -> list[Link]:
    """The essential quotes get their chains, in the order given, before others get a place."""
    groups = [[Link(quote)] for quote in essential[:room]]

    def place(group: list[Link], link: Link) -> bool:
        """Whether the quote is now in the answer, newly or from before."""
        present = [other for placed in groups for other in placed]
        for other in present:
            if other.quote.overlaps(link.quote):
                other.fills = other.fills or link.fills
                return True
        if len(present) < room:
            group.append(link)
        return len(present) < room

    for group in groups:
        for link in _chain(reader, group[0].quote):
            if not place(group, link):
                break
    groups.sort(key=lambda group: [*ranked, group[0].quote].index(group[0].quote))
    for quote in ranked:
        groups.append(group := [])
        if place(group, Link(quote)) and group and (lower := reader.below(quote)):
            place(group, Link(lower, quote))
    return [link for group in groups for link in group]


def _chain(reader: Reader, quoted: Quote) -> Iterator[Link]:
    """Up to the law behind a rule, across to its penalties if asked, then down the delegations."""
    if above := reader.above(quoted):
        yield Link(above)
    upper = above or quoted
    if reader.asks_penalty:
        yield from map(Link, reader.penalties(upper))
    for _ in ("decree", "notice"):
        if (lower := reader.below(upper)) is None:
            return
        yield Link(lower, upper)
        upper = lower
