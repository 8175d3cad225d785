"""Fit ranking on examples that the matcher has not seen, since it knows its own by heart."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from msgspec.structs import replace

from data.citations.citer import Citer
from data.index.generation import Generation
from data.ingest.report import Track
from data.korean.dates import today
from data.law.source import Lane
from data.vocabulary.matcher import Matcher
from workflow.evidence.companions import companion_signals
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.message import read_message
from workflow.search.searcher import Searcher
from workflow.search.signals import case_signals
from workflow.search.tuning import Network, Tuning
from workflow.training.corpus import FOLDS, Corpus, Example
from workflow.training.embedding import train_matcher
from workflow.training.networks import Choice, fit_choices, fit_odds, fit_sought
from workflow.training.rehearsal import RehearsalStore

_DECLINED = 0.025  # the share of right answers that falls below the line
_KNOWN_FROM = 20  # examples; a source with fewer rehearses how a newly added one fares
_SAMPLED = 3  # one in so many of the examples that are unlike an inbox is rehearsed
_BESIDE_A_FIRM = 15  # one in so many public questions is asked with some firm's rules loaded


class Rehearsal(NamedTuple):
    example: Example
    searcher: Searcher
    inquiry: Inquiry
    hits: list[Hit]
    choice: Choice

    @property
    def of_cases(self) -> bool:
        return self.example.sought.is_case


def learn(corpus: Corpus, examples: Sequence[Example]) -> tuple[Matcher, Tuning]:
    """What is learnt from the examples directly."""
    rules = [example for example in examples if not example.sought.is_case]
    asked = Counter(
        name
        for example in rules
        if example.row.key and not example.firm
        for name in {
            each
            for row in example.clauses
            for each in (
                corpus.names[row],
                corpus.entries[row].evidence_id,
                corpus.entries[row].source,
            )
        }
    )
    known = {e.source for e in corpus.entries if asked[e.source] >= _KNOWN_FROM}
    counts = {name: n for name, n in sorted(asked.items()) if name.partition("|")[0] in known}
    tuning = Tuning(sought=fit_sought(examples), asked=counts)
    return train_matcher(corpus, rules), tuning


def rehearse(corpus: Corpus, examples: Sequence[Example], track: Track) -> Iterator[Rehearsal]:
    for fold in range(FOLDS):
        matcher, tuning = learn(corpus, [example for example in examples if example.fold != fold])
        searcher, store = searcher_for(corpus, matcher, tuning)
        unseen = corpus.firms[fold::FOLDS]
        chosen = [e for e in examples if e.fold == fold and (e.row.key or not e.clauses)]
        for example in track(chosen, f"Rehearsing fold {fold + 1} of {FOLDS}"):
            lot = crc32(example.row.query.encode())
            source = corpus.entries[example.clauses[0]].source if example.clauses else ""
            new = not example.firm and not tuning.knows(source)
            beside = unseen[lot // 64 % len(unseen)]
            for variant, store.firm in _variants(example, beside, lot, new=new):
                yield from _rehearsal(corpus, searcher, variant)


def _variants(
    example: Example, beside: str, lot: int, *, new: bool
) -> Iterator[tuple[Example, str]]:
    """How an example is rehearsed, and with which firm's rules loaded."""
    sampled = lot % _SAMPLED == 0 or new
    if _is_typical(example) or example.file.startswith("formal") or not example.row.gold or sampled:
        yield example, example.firm
    # A firm's rule must not win merely by being there. Without its own, a question has none.
    if example.firm and lot % (2 * _SAMPLED) == 1:
        yield dataclasses.replace(example, clauses=[]), example.firm
    public = not example.firm and not example.sought.is_case
    if public and (not example.row.gold or lot % _BESIDE_A_FIRM == 1):
        yield dataclasses.replace(example, file="beside a firm"), beside


def searcher_for(
    corpus: Corpus, matcher: Matcher, tuning: Tuning
) -> tuple[Searcher, RehearsalStore]:
    store = RehearsalStore(corpus, matcher)
    generation = Generation(corpus.generation.name, store)
    return Searcher(generation, Citer(generation.library), tuning=tuning, matcher=matcher), store


def fit_ranking(rehearsals: Sequence[Rehearsal], tuning: Tuning) -> Tuning:
    rules = [each for each in rehearsals if not each.of_cases]
    cases = [each for each in rehearsals if each.of_cases]
    typical = [each for each in rules if _is_typical(each.example)]
    formal = [each for each in rules if each.example.file.startswith("formal")]
    for_rules = fit_choices(_choices([*rules, *typical, *formal, *formal]), [32], 3000)
    for_cases = fit_choices(_choices(cases), [], 1500)
    return replace(
        tuning,
        rules=for_rules,
        cases=for_cases,
        companions=_fit_companions(typical, for_rules),
        rule_line=_line(typical, for_rules, _DECLINED),
        case_line=_line(cases, for_cases, 0),
    )


def _is_typical(example: Example) -> bool:
    """The inbox files are a whole firm's messages, in their natural proportions."""
    return example.file.startswith("inbox")


def _has_an_answer(example: Example) -> bool:
    return bool(example.row.gold if example.sought.is_case else example.clauses)


def _rehearsal(corpus: Corpus, searcher: Searcher, example: Example) -> Iterator[Rehearsal]:
    row, of_cases = example.row, example.sought.is_case
    inquiry = searcher.prepare(read_message(row.query, row.after or ""), today(), set())
    lanes = [Lane.CASES] if of_cases else [Lane.RULES, Lane.LAWS]
    hits = [hit for lane in lanes for hit in searcher.retrieve(inquiry, lane)]
    inquiry.found.clear()
    if hits and of_cases:
        right = [hit.evidence_id in row.gold for hit in hits]
        choice = Choice(case_signals(inquiry, hits, searcher.ranker.priors), right, right)
        yield Rehearsal(example, searcher, inquiry, hits, choice)
    elif hits:
        withheld = bool(row.gold) and not _has_an_answer(example)
        hits = [hit for hit in hits if not (withheld and hit.evidence_id in row.gold)]
        if row.missing:
            hits = [hit for hit in hits if searcher.tuning.knows(hit.entry.source)]
        if not (hits := searcher.ranker.shortlist(inquiry, hits)):
            return
        owners, clauses, signals = searcher.ranker.candidates(inquiry, hits)
        ids = [hits[owner].evidence_id for owner in owners]
        rows = [corpus.rows_of[id_][0] + n for id_, n in zip(ids, clauses, strict=True)]
        right = [number in example.clauses for number in rows]
        choice = Choice(signals, right, [id_ in row.gold for id_ in ids])
        if withheld:  # the law may still answer it, so only the firm's other rules are wrong
            own = signals[corpus.owners[rows] != ""]
            choice = Choice(own, [False] * len(own), [False] * len(own))
        yield Rehearsal(example, searcher, inquiry, hits, choice)


def _choices(rehearsals: Sequence[Rehearsal]) -> list[Choice]:
    """Where search missed the right answer, there is nothing to learn about order."""
    return [
        choice
        for example, *_, choice in rehearsals
        if any(choice.right) or (choice.right and not _has_an_answer(example))
    ]


def _line(rehearsals: Sequence[Rehearsal], network: Network, declined: float) -> float:
    """To decline what would have been answered wrongly is no loss, so only right answers count."""
    scored = [(each.choice, network(each.choice.signals)) for each in rehearsals]
    odds = [
        np.logaddexp.reduce(scores)
        for choice, scores in scored
        if choice.partly[int(scores.argmax())]
    ]
    return round(float(np.quantile(odds, declined)), 3)


def _fit_companions(rehearsals: Sequence[Rehearsal], rules: Network) -> Network:
    signals, right = [], []
    for example, searcher, inquiry, found, _ in rehearsals:
        searcher.ranker.network = rules
        hits = sorted(searcher.ranker.rules(inquiry, found), key=lambda hit: -hit.odds)
        if example.row.gold and hits[1:]:
            signals.append(rows := companion_signals(inquiry, hits))
            apt = {*example.row.gold, *example.row.related}
            right += [hit.evidence_id in apt for hit in hits[1 : 1 + len(rows)]]
    return fit_odds(np.vstack(signals), right)
