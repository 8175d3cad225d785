"""A quote read into Rules: the one that decides, and the words to highlight."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from data.korean.figures import figures_in
from data.law.provision import Clause
from data.law.rule import Rule, rules_of
from workflow.evidence.citations import Link
from workflow.evidence.quotes import Quote
from workflow.replies import Citation, Mark

Range = tuple[int, int]


@dataclass(frozen=True)
class Grounds:
    link: Link
    citation: Citation
    rules: list[Rule]  # of the quoted words
    deciding: Rule | None  # None for a case
    items: list[Rule]  # of the list that it opens, the nearest to the question first


def read_grounds(link: Link, citation: Citation, worth: Callable[[str], float]) -> Grounds:
    quote, focus = link.quote, link.quote.focus[-1]
    rules = [] if quote.provision.case else _rules(quote)
    own = [rule for rule in rules if focus.start <= rule.words.start < focus.end]
    # A proviso repeats the question's words as readily as its rule does, but never goes first.
    main = [rule for rule in own if not rule.sets_aside] or own
    if len(main) > 1:
        main = [max(main, key=lambda rule: worth(rule.words.bare))]
    deciding = main[0] if main else None
    items = [
        rule
        for rule in rules
        if deciding and rule.lead is deciding and rule.words.start >= focus.end
        if rule.sets_aside is deciding.sets_aside
    ]
    items.sort(key=lambda rule: -worth(rule.words.bare))
    marks = list(_marks(quote, rules, deciding))
    return Grounds(link, citation.model_copy(update={"marks": marks}), rules, deciding, items)


def _rules(quote: Quote) -> list[Rule]:
    """Only the quoted clauses are read, so that a long article costs no more than a short one."""
    runs = [*filter(None, [quote.lead_in]), quote.span, *quote.exceptions]

    def shown(start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in runs)

    def pruned(clauses: tuple[Clause, ...]) -> tuple[Clause, ...]:
        kept = (clause for clause in clauses if shown(clause.start, clause.stop))
        return tuple(replace(clause, children=pruned(clause.children)) for clause in kept)

    rules = rules_of(replace(quote.provision, clauses=pruned(quote.provision.clauses)))
    return [rule for rule in rules if shown(rule.words.start, rule.words.end)]


def _marks(quote: Quote, rules: list[Rule], deciding: Rule | None) -> Iterator[Mark]:
    words: list[Range] = []
    if deciding:
        own = deciding.words if deciding.lead else deciding.act
        words = [(own.start, own.end)]
        if (force := deciding.force_words) and force.start not in own:
            words.append((force.start, force.end))
    figures = [(f.quantity.start, f.quantity.end) for rule in rules for f in rule.figures]
    if quote.provision.case:
        found = (each.quantity for each in figures_in(quote.text(quote.span)))
        figures = [(quote.span[0] + each.start, quote.span[0] + each.end) for each in found]
    for run, (first, last) in (("quote", quote.span), ("lead_in", quote.lead_in or (0, 0))):
        for kind, ranges in (("deciding", words), ("figure", figures)):
            for start, end in ranges:
                if start < last and first < end:
                    span = {"start": max(start, first) - first, "end": min(end, last) - first}
                    yield Mark.model_validate({"kind": kind, "run": run, **span})
