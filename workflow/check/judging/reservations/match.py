"""A claim beside the rules that seem to confirm it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from data.korean.figures import Figure
from workflow.check.evidence.fit import Fit
from workflow.check.evidence.sentences import plain
from workflow.check.evidence.slots import Slot
from workflow.check.judging.contest import agrees
from workflow.check.judging.findings import Scene
from workflow.check.reading.terms import Term

COUNTED_FROM = re.compile(
    r"(?P<event>(?:[가-힣]+(?<![은는이가에서고면라해]) )?[가-힣]+?)"
    r" ?(?:날|때|시점|일)?(?:로?부터| 이?후| 뒤)(?:에는|에|는)?"
    r" (?:(?:늦어도|최[대소장]|원칙적으로) )?$"
)
OR = re.compile(r"거나 |또는 ")
CLAUSE = 22  # characters before an ending that belong to its clause


@dataclass(frozen=True)
class Match:
    scene: Scene
    fits: Sequence[Fit]

    @property
    def body(self) -> str:
        return self.scene.claim.body

    @cached_property
    def pairs(self) -> list[tuple[Figure, Fit, Slot]]:
        return [
            (figure, fit, slot)
            for figure in self.scene.claim.values
            for fit in self.fits
            for slot in fit.rule.slots
            if agrees(figure, slot)
        ]

    @cached_property
    def paragraphs(self) -> str:
        """The whole of each deciding paragraph, with its provisos and items."""
        tops = ((fit.rule.provision.text, fit.rule.path[0]) for fit in self.fits)
        return "".join(plain(text[top.start : max(top.end, top.stop)]) for text, top in tops)

    @cached_property
    def held(self) -> int:
        held = 0
        for fit in self.fits:
            held |= fit.held
        return held

    def nouns(self, start: int = 0, end: int | None = None) -> list[Term]:
        return [
            term
            for term in self.scene.claim.terms
            if start <= term.position < (len(self.body) if end is None else end)
            and not term.is_verb
            and len(term.form) > 1
        ]

    def lacking(self, terms: Sequence[Term], known: int) -> list[Term]:
        return [term for term in terms if not known & self.scene.matcher.bit(term)]

    def has_any(self, terms: int) -> bool:
        return any(terms & self.scene.matcher.bit(noun) for noun in self.nouns())

    def words_in(self, text: str) -> int:
        return self.scene.matcher.found(text)[1]
