"""Which rules a claim may be about, each compared with it and given its chances."""

from collections import Counter
from collections.abc import Iterator, Sequence

from data.korean.penalties import ABOUT_PENALTY
from data.law.provision import Kind
from data.law.rule import RuleKind
from workflow.check.alignment import MEMO_WEIGHTS, RULEBOOK_WEIGHTS, Alignment, shipped_odds
from workflow.check.arithmetic import WORKED, Working, work_out
from workflow.check.compare import compare
from workflow.check.law import LawBook, LawRule
from workflow.check.leads import Leads
from workflow.check.limits import agrees
from workflow.check.overlap import Overlap
from workflow.check.parts import Aligned, Comparison, Outcome, Part
from workflow.check.read import Assertion
from workflow.check.shape import Shape
from workflow.check.signals import Signs
from workflow.check.terms import plain
from workflow.search.wording import Vocabulary

_COMPARED, _FROM_ONE = 24, 8  # rules in all, and from one provision
_BONUS, _MUCH = 0.1, 0.2  # of coverage


class Aligner:
    def __init__(
        self, claim: Assertion, shape: Shape, book: LawBook, vocabulary: Vocabulary, leads: Leads
    ) -> None:
        self._claim, self._shape, self._leads = claim, shape, leads
        self.overlap = Overlap(f"{claim.body} {claim.subject}".strip(), vocabulary)
        penalties = bool(ABOUT_PENALTY.search(claim.body))
        self.kin = book.kin(claim.pointed, claim.day, penalties=penalties)
        self._signs = Signs(claim, self.overlap, self.kin, book, vocabulary)
        self._words = plain(f"{claim.subject}{claim.body}")

    def align(self, rules: Sequence[LawRule]) -> list[Alignment]:
        """Likeliest first."""
        found = [each for law in self._shortlist(rules) for each in self._aligned(law)]
        for each in found:  # before any verdict is read, as that is kept
            self._mind_the_general_rule(each, found)
        found = [each for each in found if not _outranked(each, found)]
        self._signs.relate(found)
        odds = shipped_odds(RULEBOOK_WEIGHTS if self._claim.of_a_rulebook else MEMO_WEIGHTS)
        for each, chances in zip(found, odds.chances([a.signals for a in found]), strict=True):
            each.chances = chances
        return sorted(found, key=lambda each: -each.belief)

    def _shortlist(self, rules: Sequence[LawRule]) -> list[LawRule]:
        overlap, values = self.overlap, self._claim.values

        def promise(law: LawRule) -> float:
            pairs = [(a, b) for a in values for b in law.rule.all_figures if a.measure is b.measure]
            lead = self._leads.signals(law)
            figures = bool(pairs) + any(agrees(*each) for each in pairs)
            signs = figures + lead["found"] + lead["clause odds"] + lead["cosine"]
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
        cited = law.evidence_id in self.kin or not law.refers.isdisjoint(claim.cited)
        elsewhere = bool(claim.cited) and claim.attributed and not cited
        for comparison, working in readings:
            signals = self._signs.of(law, comparison) | self._leads.signals(law)
            yield Alignment(
                law, comparison, working, elsewhere, self.overlap.coverage(law), signals
            )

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


def _outranked(one: Alignment, others: list[Alignment]) -> bool:
    """Another article yields to a cited one that says it, and a lead-in to the figure below it.

    So does an Act's ceiling, to its decree.
    """
    if one.elsewhere:
        return any(a.verdict == "match" and a.coverage > one.coverage - _MUCH for a in others)
    wanting = {each.ours for each in one.comparison.unaccounted if each.how in ("alone", "ceiling")}
    leads = (
        a
        for a in others
        if wanting and one.law.rule.words in (r.words for r in a.law.rule.lineage[:-1])
    )
    return any(
        part.figures and part.ours in wanting and part.how != "ceiling"
        for each in leads
        for part in each.comparison.parts
    )
