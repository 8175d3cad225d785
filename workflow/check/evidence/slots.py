"""A rule's figures, with the bounds that a lead-in or a higher provision gives them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from data.korean.figures import Figure, figures_in
from data.korean.quantities import Bound
from workflow.check.evidence.sentences import plain

QUOTED_PHRASE = re.compile('["“]([^"“”]{0,120}정하는[^"“”]{0,60})["”]')
_LISTED_BOUND = re.compile(
    r"다음 각 [호목][^,.]{0,15}(?:기간|금액|비율|한도)"
    r"(?: ?(?:이내|내에|이하)|(?P<denied>[을를] (?:초과하여서는|초과할 수|넘))|(?P<floor> ?이상))"
)
_CEILING = re.compile(
    r"(?:[을를] ?(?:초과하|넘)지 ?(?:아니하|않)는| ?이[내하상]의?|의)? ?(?:범위|한도|에서"
    r"|기간으로서|금액으로서|으로서|로서)"
    r".{0,45}?(?:령으로|령이|위원회가|원장이) ?정"
)


@dataclass(frozen=True, slots=True)
class Slot:
    """A figure in a rule."""

    figure: Figure
    near: str  # the words around it, squeezed
    ceiling: bool = False  # only the limit within which a decree sets the real figure
    skips_holidays: bool = False  # 5일(공휴일은 산입하지 아니한다)


def slots_in(words: str, limit: int | None = None) -> Iterator[Slot]:
    for figure in figures_in(words):
        if limit is None or figure.quantity.start < limit:
            ceiling = bool(_CEILING.match(words, figure.quantity.end))
            yield Slot(figure, plain(f"{figure.before}|{figure.after}"), ceiling)


def with_upper_bound(slot: Slot, words: str, uppers: tuple[str, ...]) -> Slot:
    """A decree says only 1천만원. Its statute's "정하는 금액 이상" has the bound."""
    phrase = QUOTED_PHRASE.search(words)
    if not phrase:
        return slot
    for upper in uppers:
        before, found, after = upper.partition(plain(phrase[1]))
        if found and not after.startswith(('"', "”")):
            written = slot.figure.quantity.text
            for spliced in figures_in(f"{written}{after[:24]}")[:1]:
                figure = slot.figure
                if figure.bound is None:
                    figure = replace(
                        figure, bound=spliced.bound, literal=spliced.literal, denied=spliced.denied
                    )
                return replace(slot, figure=figure, near=f"{before[-35:]}|{after[:18]}{slot.near}")
    return slot


def with_listed_bound(slot: Slot, lead_in: str) -> Slot:
    """An item says only 7일. Its lead-in's "다음 각 호의 기간 내에" has the bound."""
    listed = _LISTED_BOUND.search(lead_in)
    if slot.figure.bound or not listed:
        return slot
    bound = Bound.AT_LEAST if listed["floor"] else Bound.AT_MOST
    figure = replace(slot.figure, bound=bound, denied=bool(listed["denied"]))
    return replace(slot, figure=figure, near=slot.near + plain(lead_in[listed.end() :][:25]))
