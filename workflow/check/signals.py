"""The signs that a claim is about a rule, and that it says what the rule does."""

from collections.abc import Collection, Sequence
from functools import reduce
from itertools import pairwise
from math import log
from operator import or_

from data.citations.names import parent
from data.citations.pinpoints import parts_of
from data.korean.conditions import Proviso
from data.korean.figures import Figure
from data.korean.penalties import ABOUT_PENALTY
from data.law.provision import Kind, pinpoint
from data.law.rule import Rule, RuleKind
from data.law.source import Authority
from workflow.check.alignment import Alignment
from workflow.check.law import LawBook, LawRule
from workflow.check.leads import Signals
from workflow.check.limits import agrees, is_negative, is_within, likeness, times_apart
from workflow.check.overlap import Overlap
from workflow.check.parts import Comparison, Outcome, Part
from workflow.check.read import Assertion
from workflow.check.terms import plain, terms_between, terms_in
from workflow.search.wording import Vocabulary

_LENIENT = ("permits", "exempts", "denial")


class Signs:
    def __init__(
        self,
        claim: Assertion,
        overlap: Overlap,
        kin: Collection[str],
        book: LawBook,
        vocabulary: Vocabulary,
    ) -> None:
        self._claim, self._overlap, self._kin, self._book = claim, overlap, kin, book
        self._context = Overlap(claim.context[:200], vocabulary, (t.form for t in overlap.terms))
        self._laws = {
            parent(s)
            for s in (*claim.sources, *(c.source for c in claim.claim.citations if c.source))
        }
        self._letters = set(pairwise(plain(f"{claim.subject}{claim.body}")))
        body = claim.body
        own = terms_between(body, 0, len(body))
        self._deed = overlap.mask(own[-2:])
        self._who = overlap.mask(terms_in(claim.rule.who.bare if claim.rule.who else "")[-2:])
        self._nouns = overlap.mask(t for t in overlap.terms if not t.is_verb and len(t.form) > 1)
        self._conditions = overlap.mask(
            t for c in claim.rule.conditions for t in terms_in(c.words.bare)
        )

    def of(self, law: LawRule, comparison: Comparison) -> Signals:
        signals = self._wording(law) | self._place(law) | self._parts(comparison)
        return signals | self._of_claim(law) | {f"outcome {comparison.outcome}": 1}

    def _wording(self, law: LawRule) -> Signals:
        overlap, rule = self._overlap, law.rule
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
            "echo of exception": max(
                (self._echo(plain(e.bare[:40])) for e in rule.exceptions[:12]), default=0
            ),
            "echo of aside": max(
                (self._echo(plain(e.bare[:30])) for e in rule.asides[:12]), default=0
            ),
            "who unsaid": overlap.share(self._who & ~overlap.held(plain(rule.who.bare)), self._who)
            if rule.who
            else 0,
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
            parts_of(claim.pointed.get(law.evidence_id, "")),
            parts_of(pinpoint(law.rule.path)),
        )
        how = "cited" if claim.cited else "hinted"
        return {
            how: law.evidence_id in claim.pointed,
            f"kin of {how}": law.evidence_id in self._kin,
            "refers to it": not law.refers.isdisjoint(claim.pointed),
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
            signals[f"{each.part.name} {each.outcome}"] = 1
            for how in each.how.split() or [""]:
                signals[f"{each.part.name} {outcome} {how}".strip()] = 1
            signals[f"{each.part.name} {outcome}"] = 1
        pairs = [
            each.figures
            for each in comparison.parts
            if each.figures and each.part is not Part.START
        ]
        near = self._overlap.held(*(plain(theirs.before + theirs.after) for _, theirs in pairs))
        beside = self._overlap.mask(t for ours, _ in pairs for t in terms_in(ours.before)[-2:])
        return signals | {
            "likeness": max((likeness(*pair) for pair in pairs), default=0),
            "beside": self._overlap.share(near, beside) if beside else 0,
            "deed is start": any(
                b.since and not a.since and self._overlap.held(plain(b.since)) & self._deed
                for a, b in pairs
            ),
            "near": self._overlap.share(near),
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
            "proviso": bool(claim.rule.sets_aside),
            "cites": bool(claim.cited),
            "mass": log(1 + self._overlap.mass) / 3,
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

    def relate(self, alignments: list[Alignment]) -> None:
        """How each stands to the others: by how much it leads them, and what they say more."""
        share = self._overlap.share
        said = {a: self._overlap.held(a.law.own, *a.law.led) for a in alignments}
        own = {a: self._overlap.held(a.law.own) for a in alignments}
        near = {a: a.signals["cosine"] / 2 for a in alignments}
        nowhere = self._overlap.all & ~reduce(or_, said.values(), 0)
        cited = [a for a in alignments if a.law.evidence_id in self._kin]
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
            each.signals |= {each.verdict: 1, "elsewhere": each.elsewhere}
            unsaid = self._overlap.all & ~said[each]
            for name, group in {"all": alignments, "its provision": fellows}.items():
                leaves = (own[a] for a in group if _polarity(a.law.rule) in _LENIENT)
                each.signals[f"leave in {name}"] = 2 * max(
                    (share(m & unsaid) for m in leaves), default=0
                )
            each.signals["nowhere"] = share(nowhere)
            if _polarity(self._claim.rule) in _LENIENT and _polarity(each.law.rule) not in _LENIENT:
                for name in (
                    "echo of exception",
                    "names an exception",
                    "leave in all",
                    "leave in its provision",
                ):
                    each.signals[f"laxer, {name}"] = 2 * each.signals[name]


def _polarity(rule: Rule) -> str:
    return rule.force or ("denial" if is_negative(rule) else "statement")


def _stated(claim: Assertion, figures: Sequence[Figure]) -> float:
    """The share of the claim's figures that are among these."""
    found = (any(agrees(own, each) for each in figures) for own in claim.values)
    return sum(found) / (len(claim.values) or 1)
