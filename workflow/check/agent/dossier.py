"""All that is known about one claim so far, and what it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from data.citations.pinpoints import parts_of
from data.law.provision import pinpoint
from data.law.reference import Relation
from data.law.source import Authority
from workflow.check.agent.actions import Action, Calculate, Fetch
from workflow.check.evidence.fit import Fit, Matcher
from workflow.check.evidence.rules import Rule
from workflow.check.evidence.sentences import plain
from workflow.check.evidence.shelf import PENALTY, Shelf
from workflow.check.judging.findings import Finding, Scene
from workflow.check.judging.verdicts import judge, out_of_reach
from workflow.check.reading.assertion import Assertion
from workflow.check.reading.shape import shape_of
from workflow.check.replies import Step
from workflow.search.wording import Vocabulary
from workflow.tools.calculator import Calculation

_FOR_OTHERS = 0.35
_ITEM = 0.05
_CITED = 0.05
_PINPOINTED = 0.15
_PUNISHES_THE_CITED = 0.15
_FOUND_FIRST = 0.12
_EXCEPTION = 0.04
_MODEL_ONLY = 0.03  # a 표준안 or 약관 that restates the law yields to the law
_LEADING_RULES = 3


class _StepNeededError(Exception):
    def __init__(self, action: Action) -> None:
        self.action = action


class Dossier:
    def __init__(self, claim: Assertion, shelf: Shelf, vocabulary: Vocabulary) -> None:
        self.claim = claim
        self.shape = shape_of(claim)
        self.shelf = shelf
        self.matcher = Matcher(
            claim.terms, claim.phrases, claim.topic_terms, acts=bool(claim.force)
        )
        self.found: dict[str, int] = {}  # by search, with the best place that each reached
        self.read: dict[str, list[Fit]] = {}
        self.versions: set[tuple[str, date]] = set()
        self.calculations: dict[Calculate, Calculation] = {}
        self.proposed: Finding | None = None  # what a model's formula came to
        self.taken: list[Action] = []
        self.steps: list[Step] = []
        self.needs: Action | None = None  # what the comparison is waiting for
        self.fits: list[Fit] = []
        self._vocabulary = vocabulary
        self._penalties = bool(PENALTY.search(claim.body))
        self.pointed = claim.cited or claim.hinted
        self.kin = shelf.kin(self.pointed, claim.day, penalties=self._penalties)
        self.foregone = out_of_reach(claim)
        self.finding = self.foregone or self.scene().undecided()

    def add(self, evidence_id: str, day: date) -> None:
        self.versions.add((evidence_id, day))
        if day == self.claim.day and evidence_id not in self.read:
            rules = self.shelf.rules(evidence_id, day)
            passed_over = self._for_others(rules)
            self.read[evidence_id] = [
                self.matcher.fit(rule, self._prior(rule) - _FOR_OTHERS * (rule in passed_over))
                for rule in rules
            ]

    def reconsider(self) -> None:
        fits = (self._lifted(fit) for each in self.read.values() for fit in each)
        self.fits = sorted(fits, key=lambda fit: -fit.rank)
        try:
            self.needs, self.finding = None, self.foregone or judge(self.scene(), self.kin)
        except _StepNeededError as needed:
            self.needs, self.finding = needed.action, self.scene().undecided()
        if self.proposed and self.finding.verdict == "unverifiable":
            self.finding = self.proposed

    def around(self, evidence_id: str) -> list[str]:
        """The unread provisions that complete those of its rules which fit the claim best."""
        day, best = self.claim.day, self.fits[0].rank if self.fits else 0
        own = [fit for fit in self.fits if fit.rule.evidence_id == evidence_id][:_LEADING_RULES]
        ids = [lower for fit in own for lower in self.shelf.below(fit.rule, day)]
        if self._penalties and own and (own[0].rank >= best - 0.2 or evidence_id in self.pointed):
            ids += self.shelf.linked([evidence_id], day, Relation.PENALISES)[:4]
        return [each for each in dict.fromkeys(ids) if each not in self.read]

    def scene(self) -> Scene:
        return Scene(
            self.claim,
            self.shape,
            self.shelf.library,
            self.matcher,
            self.fits,
            False,
            self._vocabulary,
            self._calculated,
            self._version,
        )

    def _lifted(self, fit: Fit) -> Fit:
        """A decree that only supplies a figure fits as well as the sentence that asks for it."""
        if fit.rule.fills is None:
            return fit
        evidence_id, phrase = fit.rule.fills
        asking = [each for each in self.read.get(evidence_id, ()) if phrase in each.rule.said[0]]
        upper = max(asking, key=lambda each: each.rank, default=fit)
        own_items = self.matcher.weight(fit.specific) / (self.matcher.mass or 1)
        return replace(
            fit,
            coverage=max(fit.coverage, upper.coverage),
            rank=max(fit.rank, upper.rank + _ITEM * own_items - _EXCEPTION * fit.rule.exception),
            phrases=fit.phrases | upper.phrases,
            held=fit.held | upper.held,
        )

    def _for_others(self, rules: Sequence[Rule]) -> set[Rule]:
        """The items of a list whose heading the claim lacks, where it has another item's."""
        body = plain(self.claim.body)
        named = {r for r in rules if any(len(each) > 2 and each in body for each in r.headings)}
        lists = {rule.path[0].start for rule in named}
        return {r for r in rules if r.headings and r.path[0].start in lists} - named

    def _prior(self, rule: Rule) -> float:
        prior = -_EXCEPTION * rule.exception
        prior += _CITED * (rule.evidence_id in self.claim.cited)
        if wanted := parts_of(self.pointed.get(rule.evidence_id, "")):
            own = parts_of(pinpoint(rule.path))
            prior += _PINPOINTED * (own[: len(wanted)] == wanted or own[-len(wanted) :] == wanted)
        if self._penalties and not rule.refers.isdisjoint(self.pointed):
            prior += _PUNISHES_THE_CITED
        if (place := self.found.get(rule.evidence_id)) is not None and not self.claim.cited:
            prior += _FOUND_FIRST / (1 + place / 2)
        authority = self.shelf.library.sources[rule.provision.source].authority
        return prior - _MODEL_ONLY * (authority is Authority.ASSOCIATION_MODEL)

    def _calculated(self, formula: str, values: Mapping[str, str]) -> Calculation:
        action = Calculate(formula, tuple(values.items()))
        if action not in self.calculations:
            raise _StepNeededError(action)
        return self.calculations[action]

    def _version(self, evidence_id: str, day: date) -> Sequence[Rule]:
        if (evidence_id, day) not in self.versions:
            raise _StepNeededError(Fetch((evidence_id,), day))
        return self.shelf.rules(evidence_id, day)
