"""Fit workflow/check/weights.json on labelled claims and memos, and cross-validate it.

    python -m benchmarks.quality.fit_check HOME FILE...

Nobody labels which clause a claim is about. A candidate counts as right when comparing with it
gives the labelled verdict, in a gold provision. Claims are also altered by code: each is tried
without its citation, and a true one with another figure, the opposite force or a strange noun.
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from data.citations.citer import Citer
from data.index.generation import Index
from data.index.location import Location
from data.korean.quantities import quantities
from data.law.text import clean
from workflow.check import align, policy
from workflow.check.actions import MOST_STEPS, Finish
from workflow.check.dossier import Dossier
from workflow.check.executor import Executor
from workflow.check.law import LawBook
from workflow.check.leads import Leads
from workflow.check.read import read_claim
from workflow.check.split import Claim, split
from workflow.check.terms import terms_in
from workflow.check.verdict import NEEDED
from workflow.search.searcher import Searcher
from workflow.tools.rejections import RejectionLog
from workflow.tools.toolbox import Toolbox

AS_OF = date(2027, 1, 2)
FOLDS = 5
HIDDEN = 12
DECAY = 12.0
UNDECIDED = 0.05  # what "unverifiable" earns, where the right verdict earns 1 and a wrong one 0
# Most of a memo is true, and most of our claims are false.
WEIGHTS = {
    ("memos", "match"): 4.0,
    ("memos", "mismatch"): 2.0,
    ("claims", "match"): 2.0,
    ("altered", "match"): 2.0,
    ("altered", "unverifiable"): 0.4,
}
_NEAR = 0.2
_LEAST_SEEN = 8
_STRANGERS = """
    파기 공시 면제 반환 양도 담보 배당 대출 광고 해지 연장 등록 감면 추천 보증 세금 가족 해외
    법인 임원 배우자 채권자 수수료 보험료 예탁금 의결권 대리인 외국인 신용카드 가상자산
""".split()  # noqa: SIM905
_REVERSALS = [
    (r"(\S+)할 수 없(다|습니다|음)(\W*)$", r"지점장이 승인하면 \1할 수 있\2\3"),
    (
        r"(\S+)(?:할 수 없(?:다|습니다)|(?:해서는|하면) 안 (?:된다|됩니다))(\W*)$",
        r"요청이 있으면 \1해 주시기 바랍니다\2",
    ),
    (r"[할] 수 없(다|습니다|음)(\W*)$", r"할 수 있\1\2"),
    (r"[할] 수 있(다|습니다|음)(\W*)$", r"할 수 없\1\2"),
    (r"(?:해|하여)야 (?:한다|합니다|함)(\W*)$", r"하지 않아도 된다\1"),
    (r"(?:해서는|하면) 안 (?:된다|됩니다|됨)(\W*)$", r"해도 된다\1"),
]


class Labelled(NamedTuple):
    group: str  # claims of one group fall in one fold
    origin: str  # "claims", "memos" or "altered"
    claim: Claim
    verdict: str
    gold: list[str]


class Example(NamedTuple):
    group: str
    origin: str
    verdict: str
    signals: list[align.Signals]
    verdicts: list[str]
    right: list[bool]


def labelled(path: Path, citer: Citer) -> Iterator[Labelled]:
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        text = clean(row["text"])
        claims, _ = split(text, citer.cite(text, AS_OF))
        origin = "memos" if "claims" in row else "claims"
        for each in row.get("claims") or [row | {"span": text}]:
            start = text.index(each["span"])
            own = [c for c in claims if c.start < start + len(each["span"]) and start < c.end]
            verdict = each.get("verdict") or ("match" if each["truth"] else "mismatch")
            # Of a false sentence in two parts, nobody says which part is false.
            for claim in own if verdict != "mismatch" or len(own) == 1 else ():
                found = Labelled(
                    min(each["gold"], default=text), origin, claim, verdict, each["gold"]
                )
                yield found
                miscited = each.get("kind") == "wrong_article" or each.get("error") == "citation"
                yield from _altered(found, miscited)
        spans = [(text.index(c["span"]), len(c["span"])) for c in row.get("claims", ())]
        for claim in claims if spans else ():
            if not any(claim.start < start + size and start < claim.end for start, size in spans):
                yield Labelled(text, "business", claim, "unverifiable", [])


def _altered(found: Labelled, miscited: bool) -> Iterator[Labelled]:
    claim, draw = found.claim, random.Random(found.claim.text)
    if found.verdict == "unverifiable" or miscited:
        return
    if claim.citations:
        unchecked = tuple(_without_place(each) for each in claim.citations)
        yield found._replace(origin="altered", claim=replace(claim, citations=unchecked))
    if found.verdict != "match":
        return
    texts = [re.sub(*reversal, claim.text) for reversal in _REVERSALS]
    limits = [q for q in quantities(claim.text) if q.bound and re.fullmatch(r"[1-9]\d?\D+", q.text)]
    if len(limits) == 1:
        start = limits[0].start
        digit = draw.choice([each for each in "12357" if each != claim.text[start]])
        texts.append(claim.text[:start] + digit + claim.text[start + 1 :])
    for text in texts:
        if text != claim.text:
            yield found._replace(
                origin="altered", claim=replace(claim, text=text), verdict="mismatch"
            )
    after = max(
        (each.end - claim.start for each in claim.citations if each.end < claim.end - 15), default=0
    )
    nouns = [
        t
        for t in terms_in(claim.text)
        if len(t.form) > 1
        and not t.is_verb
        and t.position > after
        and claim.text.startswith(t.form, t.position)
        and not any(c.start <= claim.start + t.position < c.end for c in claim.citations)
    ]
    if nouns:
        old = draw.choice(nouns[-4:])
        new = draw.choice([each for each in _STRANGERS if len(each) == len(old.form)] or [old.form])
        text = claim.text[: old.position] + new + claim.text[old.position + len(new) :]
        if new not in claim.text:
            yield found._replace(
                origin="altered", claim=replace(claim, text=text), verdict="unverifiable"
            )


def _without_place(cited):
    from msgspec.structs import replace as changed

    return changed(cited, evidence_id=None, source=None, between=(), status=cited.status.VALID)


def investigate(claim: Claim, searcher: Searcher, book: LawBook) -> Dossier:
    toolbox = Toolbox.over(searcher, RejectionLog(), "(fit)")
    executor = Executor(searcher, toolbox)
    read = read_claim(claim, searcher.citer, AS_OF)
    dossier = Dossier(read, book, searcher, Leads(searcher, read.day, set()))
    plan = policy.plan_for(dossier)
    while (action := policy.next_action(dossier, plan)) != Finish() and len(
        dossier.steps
    ) < MOST_STEPS - 1:
        executor.take(dossier, action, "rules")
    executor.take(dossier, Finish(), "rules")
    return dossier


def example(each: Labelled, dossier: Dossier) -> Example:
    found, gold = dossier.alignments, dossier.book.kin(each.gold, AS_OF)
    # Some clause of a long article nearly always differs from a false claim, by mere chance.
    least = max((a.coverage for a in found if a.law.evidence_id in each.gold), default=0) - _NEAR
    right = [
        a.verdict == each.verdict != "unverifiable"
        and a.law.evidence_id in gold
        and a.coverage >= least
        for a in found
    ]
    return Example(
        each.group,
        each.origin,
        each.verdict,
        [a.signals for a in found],
        [a.verdict for a in found],
        right,
    )


def fit(examples: list[Example], names: dict[str, int], seed: int = 0) -> align.Matrix:
    matrix = csr_array(align.as_matrix([row for each in examples for row in each.signals], names))
    owner = np.repeat(np.arange(len(examples)), [len(each.signals) for each in examples])
    safe = np.array([_earns(each, "unverifiable", right=False) for each in examples])
    earns = np.array(
        [_earns(e, v, r) for e in examples for v, r in zip(e.verdicts, e.right, strict=True)]
    )
    shape = (len(names) + 2, HIDDEN + 1)
    counts = np.array([WEIGHTS.get((each.origin, each.verdict), 1.0) for each in examples])

    def loss(flat):
        weights = flat.reshape(shape)
        scores, hidden = align.scores(matrix, weights)
        odds = np.exp(np.clip(scores, -50, 50))
        total, earned = 1 + np.bincount(owner, odds), safe + np.bincount(owner, odds * earns)
        slope = counts[owner] * odds * (1 / total[owner] - earns / earned[owner])
        inner = slope[:, None] * weights[-1, 1:] * (1 - hidden**2)
        gradient = np.vstack([matrix.T @ np.column_stack([slope, inner]), [0, *slope @ hidden]])
        value = counts @ np.log(total / earned) + DECAY * flat @ flat
        return value, gradient.ravel() + 2 * DECAY * flat

    start = np.random.default_rng(seed).normal(0, 0.1, shape).ravel()
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x.reshape(
        shape
    )


def _earns(each: Example, verdict: str, right: bool) -> float:
    if each.verdict == "unverifiable":  # a claim with a strange noun may well be false
        return float(verdict == "unverifiable" or (verdict, each.origin) == ("mismatch", "altered"))
    return 1 if right else UNDECIDED if verdict in ("unverifiable", each.verdict) else 0


def held_out(examples: list[Example], names: dict[str, int]) -> list[dict[str, float]]:
    """Each claim's belief in each verdict, by weights fitted without its provision."""
    folds = {group: n % FOLDS for n, group in enumerate(sorted({each.group for each in examples}))}
    fitted = [fit([e for e in examples if folds[e.group] != n], names) for n in range(FOLDS)]
    found = []
    for each in examples:
        odds = np.exp(
            align.scores(align.as_matrix(each.signals, names), fitted[folds[each.group]])[0]
        )
        shares = odds / (1 + odds.sum())
        found.append({v: float(shares[np.array(each.verdicts) == v].sum()) for v in NEEDED})
    return found


def names_in(examples: list[Example]) -> dict[str, int]:
    seen = Counter(
        n for e in examples for n in {n for row in e.signals for n, v in row.items() if v}
    )
    return {name: n for n, name in enumerate(sorted(n for n in seen if seen[n] >= _LEAST_SEEN))}


def save(weights: align.Matrix, names: dict[str, int]) -> None:
    rows = zip([*names, "(bias)", "(output)"], weights.round(3).tolist(), strict=True)
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(row)}" for name, row in rows)
    Path(align.__file__).with_name("weights.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")


def main(home: str, *paths: str) -> None:
    generation = Index(Location(Path(home))).current()
    searcher, book = Searcher(generation, Citer(generation.library)), LawBook(generation.library)
    claims = [each for path in paths for each in labelled(Path(path), searcher.citer)]
    examples = [example(each, investigate(each.claim, searcher, book)) for each in claims]
    examples = [each for each in examples if each.signals]
    names = names_in(examples)
    counts = Counter(
        (
            each.origin,
            each.verdict,
            next((v for v in NEEDED if belief[v] >= NEEDED[v]), "undecided"),
        )
        for each, belief in zip(examples, held_out(examples, names), strict=True)
    )
    for (origin, label, verdict), count in sorted(counts.items()):
        print(f"{origin:9}{label:13}called {verdict:10}{count:5}")
    save(fit(examples, names), names)


if __name__ == "__main__":
    main(*sys.argv[1:])
