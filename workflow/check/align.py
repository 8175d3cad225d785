"""Which rule a claim is about. A small fitted model shares the belief among rules and "none".

Comparing says what follows if a claim is about a rule. This says how likely it is that it is.
`python -m benchmarks.quality.fit_check` fits the weights.
"""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from importlib.resources import files
from itertools import pairwise
from math import log
from operator import or_

import numpy as np
from numpy.typing import NDArray

from data.citations.names import parent
from data.citations.pinpoints import parts_of
from data.korean.conditions import Proviso
from data.korean.figures import Figure
from data.korean.penalties import ABOUT_PENALTY
from data.law.provision import Kind, pinpoint
from data.law.rule import Rule, RuleKind
from data.law.source import Authority
from workflow.check.arithmetic import WORKED, Working, work_out
from workflow.check.compare import compare
from workflow.check.law import LawBook, LawRule
from workflow.check.leads import Leads, Signals
from workflow.check.limits import agrees, is_negative, is_within, likeness, times_apart
from workflow.check.overlap import Overlap
from workflow.check.parts import Aligned, Comparison, Outcome, Part
from workflow.check.read import Assertion
from workflow.check.replies import Verdict
from workflow.check.shape import Shape
from workflow.check.terms import plain, terms_between, terms_in
from workflow.search.wording import Vocabulary

Matrix = NDArray[np.float64]

_COMPARED, _FROM_ONE = 24, 8  # rules in all, and from one provision
_LENIENT = ("permits", "exempts", "denial")
_BONUS, _MUCH = 0.1, 0.2  # of coverage


@dataclass(eq=False)
class Alignment:
    law: LawRule
    comparison: Comparison
    working: Working | None
    elsewhere: bool  # the claim rests on another article than this
    coverage: float
    signals: Signals
    belief: float = 0

    @cached_property
    def verdict(self) -> Verdict:
        """What follows if this is the rule that the claim is about."""
        if self.elsewhere or self.comparison.differences:
            return "mismatch"
        return "unverifiable" if self.comparison.unaccounted else "match"


class Aligner:
    def __init__(
        self, claim: Assertion, shape: Shape, book: LawBook, vocabulary: Vocabulary, leads: Leads
    ) -> None:
        self._claim, self._shape, self._book, self._leads = claim, shape, book, leads
        self.overlap = Overlap(f"{claim.body} {claim.subject}".strip(), vocabulary)
        self._context = Overlap(
            claim.context[:200], vocabulary, (t.form for t in self.overlap.terms)
        )
        self.pointed = claim.cited or claim.hinted
        self.kin = book.kin(
            self.pointed, claim.day, penalties=bool(ABOUT_PENALTY.search(claim.body))
        )
        self._laws = {
            parent(s)
            for s in (*claim.sources, *(c.source for c in claim.claim.citations if c.source))
        }
        self._words = plain(f"{claim.subject}{claim.body}")
        self._letters = set(pairwise(self._words))
        body, overlap = claim.body, self.overlap
        own = terms_between(body, 0, len(body))
        self._deed = overlap.mask(own[-2:])
        self._who = overlap.mask(terms_in(claim.rule.who.bare if claim.rule.who else "")[-2:])
        self._nouns = overlap.mask(t for t in overlap.terms if not t.is_verb and len(t.form) > 1)
        self._conditions = overlap.mask(
            t for c in claim.rule.conditions for t in terms_in(c.words.bare)
        )

    def align(self, rules: Sequence[LawRule]) -> list[Alignment]:
        """Likeliest first. `found` is each provision's place in a search."""
        alignments = [a for law in self._shortlist(rules) for a in self._aligned(law)]
        for each in alignments:  # before any verdict is read, as that is kept
            self._mind_the_general_rule(each, alignments)
        alignments = [each for each in alignments if not _outranked(each, alignments)]
        self._relate(alignments)
        for alignment, belief in zip(
            alignments, beliefs([a.signals for a in alignments]), strict=True
        ):
            alignment.belief = belief
        return sorted(alignments, key=lambda each: -each.belief)

    def _shortlist(self, rules: Sequence[LawRule]) -> list[LawRule]:
        overlap, values = self.overlap, self._claim.values

        def promise(law: LawRule) -> float:
            pairs = [(a, b) for a in values for b in law.rule.all_figures if a.measure is b.measure]
            signs = bool(pairs) + any(agrees(*each) for each in pairs)
            lead = self._leads.signals(law)
            signs += lead["found"] + lead["clause odds"] + lead["cosine"]
            return overlap.coverage(law) + _BONUS * signs

        taken: Counter[str] = Counter()
        shortlist: list[LawRule] = []
        for law in sorted(filter(self._may_decide, rules), key=lambda law: -promise(law)):
            cited = law.evidence_id in self.kin
            if taken[law.evidence_id] < _FROM_ONE and (
                len(shortlist) < _COMPARED or (cited and taken["kin"] < _FROM_ONE)
            ):
                taken.update([law.evidence_id, *["kin"] * cited])
                shortlist.append(law)
        return shortlist

    def _may_decide(self, law: LawRule) -> bool:
        """An item with none of the claim's words, and no figure, adds nothing to its lead-in."""
        rule, held = law.rule, self.overlap.held
        if law.heading and not self._names(law.heading) and any(map(self._names, law.headings)):
            return False  # 대출성 상품: 14일, where the claim is about 투자성 상품
        if (
            rule.lead
            and len(rule.path) > 1
            and not (
                rule.figures or held(law.own) & ~held(*law.led) or rule.kind is RuleKind.PENALTY
            )
        ):
            return False
        return law.provision.kind not in (Kind.CASE, Kind.ADDENDUM) or law.evidence_id in self.kin

    def _names(self, heading: tuple[str, ...]) -> bool:
        return any(each in self._words for each in heading)

    def _aligned(self, law: LawRule) -> Iterator[Alignment]:
        claim = self._claim
        readings: list[tuple[Comparison, Working | None]] = []
        stated = compare(claim.rule, law.rule, law.nearby)
        if self._shape.method in WORKED and (worked := work_out(self._shape, claim.rule, law.rule)):
            readings.append(worked)
        # What looks like a worked case may be two figures of one rule, and then both are there.
        if self._shape.method not in WORKED or (stated.outcome is Outcome.SAME and not claim.dates):
            readings.append((stated, None))
        elsewhere = bool(claim.cited) and claim.attributed and law.evidence_id not in self.kin
        for comparison, working in readings:
            signals = (
                self._wording(law)
                | self._place(law)
                | self._leads.signals(law)
                | self._parts(comparison)
                | self._of_claim(law)
            )
            alignment = Alignment(
                law, comparison, working, elsewhere, self.overlap.coverage(law), signals
            )

            signals["elsewhere"] = elsewhere
            signals[f"outcome {comparison.outcome}"] = 1
            yield alignment

    def _wording(self, law: LawRule) -> Signals:
        overlap, rule = self.overlap, law.rule
        own = overlap.held(law.own)
        said = own | overlap.held(*law.led)
        held = said | overlap.held(*law.borrowed)
        anywhere = held | overlap.held(law.whole)
        missing = [
            w
            for rank, w in enumerate(overlap.weights)
            if self._nouns >> rank & 1 and not held >> rank & 1
        ]
        limiting = [
            c for c in rule.conditions if c.kind in (Proviso.IF, Proviso.ONLY, Proviso.AFTER)
        ]
        main = (
            overlap.held(*(plain(each.words.text) for each in rule.sets_aside.lineage))
            if rule.sets_aside
            else 0
        )
        texts = [law.provision.title, *(each.words.bare for each in rule.lineage)]
        unsaid = overlap.nearly(overlap.all & ~said, *texts)
        return {
            "unsaid": 2 * sum(unsaid) / (overlap.mass or 1),
            "most unsaid": max(overlap.nearly(overlap.all & ~held, *texts), default=0) / 4,
            "deed unsaid": sum(overlap.nearly(self._deed & ~said, *texts)) / 4,
            "own": overlap.share(own),
            "said": overlap.share(said),
            "said exactly": overlap.share(overlap.held(law.own, *law.led, exactly=True)),
            "held": overlap.share(held),
            "anywhere": overlap.share(anywhere),
            "title": self._echo(law.led[0]),
            "phrases": overlap.phrases(law.own, *law.led),
            "matched": log(1 + overlap.weight(said)) / 3,
            "missing": log(1 + sum(missing)) / 3,
            "rarest missing": max(missing, default=0) / 8,
            "strange": log(1 + overlap.weight(self._nouns & ~anywhere)) / 3,
            "deed own": overlap.share(overlap.held(plain(rule.act.bare[-40:])), self._deed),
            "deed of lead": overlap.share(
                overlap.held(*(plain(r.act.bare[-25:]) for r in rule.lineage)), self._deed
            ),
            "deed held": overlap.share(held, self._deed),
            "conditions missing": overlap.share(self._conditions & ~held),
            "context": self._context.share(self._context.held(law.own, *law.led)),
            "letters own": self._letters_in(law.own),
            "letters said": self._letters_in(law.own, *law.led),
            "echo": self._echo(plain(rule.words.bare)),
            "echo of act": self._echo(plain(rule.act.bare[-30:])),
            "echo of opening": self._echo(plain(rule.words.bare[:16])),
            "unsaid condition": max(
                (1 - self._echo(plain(c.words.bare)) for c in limiting), default=0
            ),
            "length": log(1 + len(law.own) / 50) / 2,
            "lead length": log(1 + sum(map(len, law.led)) / 50) / 2,
            "exception": bool(rule.sets_aside),
            "exception named": overlap.share(own & ~main) if rule.sets_aside else 0,
            "has exceptions": bool(rule.exceptions),
            "names an exception": overlap.share(
                overlap.held(*(plain(e.bare) for e in rule.exceptions[:12])) & ~said
            ),
            "echo of exception": max((self._echo(plain(e.bare[:40])) for e in rule.exceptions[:12]), default=0),
            "echo of aside": max((self._echo(plain(e.bare[:30])) for e in rule.asides[:12]), default=0),
            "who unsaid": overlap.share(self._who & ~overlap.held(plain(rule.who.bare)), self._who) if rule.who else 0,
            "item": bool(rule.lead),
            "opens list": bool(rule.path[-1].children),
            "fills": bool(rule.fills),
            "definition": rule.kind is RuleKind.DEFINITION,
            f"law {rule.force}": 1,
        }

    def _echo(self, words: str) -> float:
        """The share of a rule's letter pairs that the claim has: how little else it is about."""
        pairs = set(pairwise(words))
        return len(pairs & self._letters) / (len(pairs) or 1)

    def _letters_in(self, *texts: str) -> float:
        found = sum(any(a + b in text for text in texts) for a, b in self._letters)
        return found / (len(self._letters) or 1)

    def _place(self, law: LawRule) -> Signals:
        claim, source = self._claim, self._book.library.sources[law.provision.source]
        wanted, own = (
            parts_of(self.pointed.get(law.evidence_id, "")),
            parts_of(pinpoint(law.rule.path)),
        )
        how = "cited" if claim.cited else "hinted"
        return {
            how: law.evidence_id in self.pointed,
            f"kin of {how}": law.evidence_id in self.kin,
            "refers to it": not law.refers.isdisjoint(self.pointed),
            "pinpointed": bool(wanted) and own[: len(wanted)] == wanted,
            "other paragraph": bool(wanted) and own[:1] != wanted[:1],
            "same law": parent(law.provision.source) in self._laws,
            "other law": bool(self._laws) and parent(law.provision.source) not in self._laws,
            "model rule": source.authority is Authority.ASSOCIATION_MODEL,
            "statute": source.authority in (Authority.STATUTE, Authority.DECREE),
            "annex": law.provision.kind is Kind.ANNEX,
            "paragraph": min(law.rule.path[0].start, 1000) / 1000,
        }

    def _parts(self, comparison: Comparison) -> Signals:
        signals: Signals = {}
        for each in comparison.parts:
            outcome = "differs" if each.differs else each.outcome
            for how in each.how.split() or [""]:
                signals[f"{each.part.name} {outcome} {how}".strip()] = 1
            signals[f"{each.part.name} {outcome}"] = 1
        pairs = [
            each.figures
            for each in comparison.parts
            if each.figures and each.part is not Part.START
        ]
        near = self.overlap.held(*(plain(theirs.before + theirs.after) for _, theirs in pairs))
        beside = self.overlap.mask(t for ours, _ in pairs for t in terms_in(ours.before)[-2:])
        return signals | {
            "likeness": max((likeness(*pair) for pair in pairs), default=0),
            "beside": self.overlap.share(near, beside) if beside else 0,
            "deed is start": any(
                b.since and not a.since and self.overlap.held(plain(b.since)) & self._deed
                for a, b in pairs
            ),
            "near": self.overlap.share(near),
            "other unit": any(a.quantity.unit is not b.quantity.unit for a, b in pairs),
            "other bound": any(a.bound is not b.bound for a, b in pairs),
            "ceiling": any(b.ceiling for _, b in pairs),
            "no bound": any(not a.bound and b.bound for a, b in pairs),
            "inside": any(
                not a.bound and b.bound and a.amount[1] is b.amount[1] and is_within(a.amount[0], b)
                for a, b in pairs
            ),
            "far apart": max((log(times_apart(*each)) for each in pairs), default=0) / 3,
            "figures agreed": sum(p.outcome is Outcome.SAME for p in comparison.parts if p.figures)
            / 2,
            "differences": min(len(comparison.differences), 3) / 2,
            "unaccounted": min(len(comparison.unaccounted), 3) / 2,
        }

    def _of_claim(self, law: LawRule) -> Signals:
        claim = self._claim
        penal = bool(ABOUT_PENALTY.search(claim.body)), law.rule.kind is RuleKind.PENALTY
        return {
            "rulebook": claim.of_a_rulebook,
            "cites": bool(claim.cited),
            "mass": log(1 + self.overlap.mass) / 3,
            "has figures": bool(claim.values),
            "has conditions": bool(self._conditions),
            f"claim {claim.rule.force}": 1,
            "same force": claim.rule.force is law.rule.force,
            f"{_polarity(claim.rule)} beside {_polarity(law.rule)}": 1,
            "figures in rule": _stated(
                claim, [*law.rule.all_figures, *(f for _, f in law.rule.variants)]
            ),
            "figures in provision": _stated(claim, law.nearby),
            "about the firm": claim.about_the_firm,
            "event": claim.reports_an_event,
            "requests": claim.requests,
            "penalty unasked": penal == (False, True),
            "penalty unanswered": penal == (True, False),
        }

    def _mind_the_general_rule(self, special: Alignment, alignments: list[Alignment]) -> None:
        """A later paragraph's figure is for its own case, for which the claim must have a word."""
        law, held = special.law, self.overlap.held
        if (
            special.comparison.outcome is not Outcome.SAME
            or not self._claim.values
            or special.signals["pinpointed"]
            or law.rule.fills
        ):
            return
        for general in alignments:
            earlier = (
                general.law.provision is law.provision
                and general.law.rule.path[0].start < law.rule.path[0].start
            )
            other_figure = any(
                p.figures and p.outcome is not Outcome.SAME for p in general.comparison.parts
            )
            if (
                earlier
                and other_figure
                and not general.law.rule.sets_aside
                and not held(law.own, *law.led) & ~held(general.law.own, *general.law.led)
            ):
                unnamed = Aligned(Part.CONDITION, Outcome.OPEN, law.rule.words.bare, how="special")
                special.comparison = Comparison((*special.comparison.parts, unnamed))
                return

    def _relate(self, alignments: list[Alignment]) -> None:
        """How each stands to the others: by how much it leads them, and what they say more."""
        share = self.overlap.share
        said = {a: self.overlap.held(a.law.own, *a.law.led) for a in alignments}
        own = {a: self.overlap.held(a.law.own) for a in alignments}
        near = {a: a.signals["cosine"] / 2 for a in alignments}
        nowhere = self.overlap.all & ~reduce(or_, said.values(), 0)
        cited = [a for a in alignments if a.law.evidence_id in self.kin]
        for each in alignments:
            fellows = [a for a in alignments if a.law.provision is each.law.provision]
            siblings = [a for a in fellows if a.law.rule.path[0] is each.law.rule.path[0]]
            contrary = [a for a in alignments if a.verdict not in (each.verdict, "unverifiable")]
            groups = {"all": alignments, "its provision": fellows, "siblings": siblings}
            for name, group in (groups | {"the cited": cited, "the contrary": contrary}).items():
                best = max((a.coverage for a in group), default=each.coverage)
                each.signals[f"lead over {name}"] = 2 * (each.coverage - best)
            for name, group in groups.items():
                rivals = {said[a] for a in group if a.verdict != each.verdict}
                more = (2 * share(r & ~said[each]) - share(said[each] & ~r) for r in rivals)
                each.signals[f"{name} say more"] = max(more, default=0)
                each.signals[f"nearer than {name}"] = 4 * (near[each] - max(near[a] for a in group))
                best = max(a.signals["clause odds"] for a in group)
                each.signals[f"odds behind {name}"] = each.signals["clause odds"] - best
            items = {own[a] for a in siblings if a.verdict != each.verdict}
            each.signals["items say more"] = max(
                (2 * (share(r) - share(own[each])) for r in items), default=0
            )
            each.signals["tied"] = any(not said[each] & ~said[a] for a in contrary if a in fellows)
            agreed = (a.signals["figures agreed"] and a.verdict == "match" for a in fellows)
            each.signals["agreed nearby"] = each.verdict == "mismatch" and any(agreed)
            each.signals[each.verdict] = 1
            unsaid = self.overlap.all & ~said[each]
            for name, group in {"all": alignments, "its provision": fellows}.items():
                leaves = (own[a] for a in group if _polarity(a.law.rule) in _LENIENT)
                each.signals[f"leave in {name}"] = 2 * max(
                    (share(m & unsaid) for m in leaves), default=0
                )
            each.signals["nowhere"] = share(nowhere)
            if _polarity(self._claim.rule) in _LENIENT and _polarity(each.law.rule) not in _LENIENT:
                for name in ("echo of exception", "names an exception", "leave in all", "leave in its provision"):
                    each.signals[f"laxer, {name}"] = 2 * each.signals[name]


def _polarity(rule: Rule) -> str:
    return rule.force or ("denial" if is_negative(rule) else "statement")


def _stated(claim: Assertion, figures: Sequence[Figure]) -> float:
    """The share of the claim's figures that are among these."""
    found = (any(agrees(own, each) for each in figures) for own in claim.values)
    return sum(found) / (len(claim.values) or 1)


def _outranked(one: Alignment, others: list[Alignment]) -> bool:
    """An Act's ceiling yields to its decree, and another article to a cited one that says it."""
    if one.elsewhere:
        return any(a.verdict == "match" and a.coverage > one.coverage - _MUCH for a in others)
    filled = (
        a
        for a in others
        if a.law.rule.figures and one.law.rule.words in (r.words for r in a.law.rule.lineage[:-1])
    )
    return any(each.how == "ceiling" for each in one.comparison.parts) and any(
        a.law.rule.fills for a in filled
    )


def beliefs(rows: Sequence[Signals]) -> list[float]:
    """What the rows leave of 1 is the belief that none of them is the claim's rule."""
    names, weights = _model()
    odds = np.exp(np.clip(scores(as_matrix(rows, names), weights)[0], -50, 50))
    return list((odds / (1 + odds.sum())).tolist())


def as_matrix(rows: Sequence[Signals], names: Mapping[str, int]) -> Matrix:
    """The last column is always 1."""
    matrix = np.zeros((len(rows), len(names) + 1))
    matrix[:, -1] = 1
    for number, row in enumerate(rows):
        for name, value in row.items():
            if value and name in names:
                matrix[number, names[name]] = value
    return matrix


def scores(matrix: Matrix, weights: Matrix) -> tuple[Matrix, Matrix]:
    """A linear term and one hidden layer. The last row of `weights` is that layer's output."""
    hidden = np.tanh(matrix @ weights[:-1, 1:])
    return matrix @ weights[:-1, 0] + hidden @ weights[-1, 1:], hidden


@cache
def _model() -> tuple[dict[str, int], Matrix]:
    rows: dict[str, list[float]] = json.loads((files(__package__) / "weights.json").read_bytes())
    return {name: rank for rank, name in enumerate([*rows][:-2])}, np.array([*rows.values()])
