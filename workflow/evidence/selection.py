"""Choose the few citations that decide a question or complete one that does, or none."""

from collections.abc import Iterator, Sequence
from itertools import islice

from data.law.source import Authority, Lane
from workflow.conflicts.answers import beside_the_law
from workflow.evidence.citations import Link
from workflow.evidence.companions import RUNNERS_UP, companion_signals
from workflow.evidence.quotes import Quote
from workflow.evidence.reader import Reader
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.searcher import Searcher
from workflow.search.tuning import Sought

_MOST_CITATIONS = 6
_MOST_COMPANIONS = 2
_MOST_PENALTIES = 2
_TABLE_MARGIN = -1.0  # log-odds from the line of declining
_CASES_PERHAPS = 0.1  # the chance that a case was asked for, from which the best one follows
# In log-odds: of being to the point; and below the best, for a case and for a rule.
_COMPANION_ODDS, _CASE_GAP, _NEAR = -0.3, 2.0, 2.5
_TABLE_GAP = 4.0


def select_links(
    searcher: Searcher, inquiry: Inquiry, ranked: Sequence[Hit], chosen: Sequence[Quote] = ()
) -> list[Link]:
    """A model's `chosen` go first, and take the place of runners-up but never of the best."""
    reader = Reader(searcher, inquiry)
    hits = _answering(searcher, inquiry, ranked) or _table_near_the_line(searcher, reader, ranked)
    named = [hit for hit in ranked if hit.evidence_id in inquiry.names.provisions]
    links: list[Link] = []

    def place(quoted: Quote | None, fills: Quote | None = None) -> None:
        twin = next((link for link in links if quoted and link.quote.overlaps(quoted)), None)
        if twin:
            twin.fills = twin.fills or fills
        elif quoted:
            links.append(Link(quoted, fills))

    for each in chosen:
        place(each)
    own = [h for h in hits if _is_own(searcher, h) and h.score >= hits[0].score - _NEAR]
    best = list(islice(filter(reader.quote, hits), 1))
    if own and best and _authority(searcher, best[0]) is Authority.ASSOCIATION_MODEL:
        best.insert(0, own[0])  # the firm's copy of a standard is the one that binds
    if best and _authority(searcher, best[0]).replies:  # and the provision that it interprets
        targets = {reference.target for reference in best[0].entry.references}
        best += [h for h in ranked if h.lane is not Lane.CASES and h.evidence_id in targets][:1]
    if not named:
        place(_cell_asked_for(searcher, reader, hits))
    for hit in dict.fromkeys([*best, *own[:1], *named]):
        place(reader.quote(hit))
    if best and best[0] in own and not reader.above(links[0].quote):
        for hit in _law_beside(searcher, hits):
            place(reader.quote(hit))
    for quoted in _for_each_question(searcher, inquiry, ranked) if hits and not chosen else ():
        place(quoted)
    likely = [hit.evidence_id for hit in hits[:RUNNERS_UP] if hit.score >= hits[0].score - _NEAR]
    for link in links[:2]:
        for completing in _completions(searcher, inquiry, reader, link.quote, likely):
            place(completing.quote, completing.fills)
    shown = {link.quote.provision.evidence_id for link in links}
    others = [hit for hit in _companions(searcher, inquiry, hits) if hit.evidence_id not in shown]
    for hit in others[: 0 if chosen else _MOST_COMPANIONS]:
        place(reader.quote(hit))
    if hits and hits[0].lane is not Lane.CASES and inquiry.seeks_cases >= _CASES_PERHAPS:
        cases = [hit for hit in ranked if hit.lane is Lane.CASES]
        place(reader.quote(cases[0]) if searcher.margin(cases) >= 0 else None)
    contenders = [hit.evidence_id for hit in hits if _is_own(searcher, hit)][:_MOST_COMPANIONS]
    return beside_the_law(searcher.pairs, links[:_MOST_CITATIONS], contenders, inquiry.as_of)


def _cell_asked_for(searcher: Searcher, reader: Reader, hits: Sequence[Hit]) -> Quote | None:
    """A row has few words to be ranked by, but code can tell when one cell is the whole answer."""
    near = (hit for hit in hits if hit.score >= hits[0].score - _TABLE_GAP)
    own = (h for h in near if _is_own(searcher, h) and searcher.library.load(h.entry).tables)
    quotes = filter(None, map(reader.quote, own))
    return next((each for each in quotes if each.choice and each.choice.is_asked_for), None)


def _table_near_the_line(searcher: Searcher, reader: Reader, ranked: Sequence[Hit]) -> list[Hit]:
    """For the same reason, the firm's table is given a little room where rows of it fit."""
    best = [hit for hit in ranked[:1] if _is_own(searcher, hit)]
    if not best or searcher.margin(best) < _TABLE_MARGIN:
        return []
    quoted = reader.quote(best[0])
    return best if quoted and quoted.choice else []


def _answering(searcher: Searcher, inquiry: Inquiry, ranked: Sequence[Hit]) -> list[Hit]:
    """Cases if they were asked for and one fits, or else rules if one fits."""
    if not inquiry.wording.topics:  # "금소법 제19조는?" asks for nothing but that article
        return []
    cases = [hit for hit in ranked if hit.lane is Lane.CASES]
    rules = [hit for hit in ranked if hit.lane is not Lane.CASES]
    kinds = [cases, rules] if cases and ranked[0] is cases[0] else [rules]
    return next((hits for hits in kinds if searcher.margin(hits) >= 0), [])


def _law_beside(searcher: Searcher, hits: Sequence[Hit]) -> list[Hit]:
    """A firm's rule does not stand alone where the law would have answered without it."""
    laws = [hit for hit in hits if hit.lane is Lane.LAWS]
    return laws[:1] if searcher.margin(laws) >= 0 else []


def _for_each_question(
    searcher: Searcher, inquiry: Inquiry, ranked: Sequence[Hit]
) -> Iterator[Quote | None]:
    lanes = [lane for lane in Lane if any(hit.lane is lane for hit in ranked)]
    for message in inquiry.message.questions():
        part = searcher.prepare(message, inquiry.as_of, inquiry.degraded)
        found = [hit for lane in lanes for hit in searcher.retrieve(part, lane)]
        for hit in _answering(searcher, part, searcher.rerank(part, found, read=False))[:1]:
            yield Reader(searcher, part).quote(hit)


def _completions(
    searcher: Searcher, inquiry: Inquiry, reader: Reader, quoted: Quote, likely: list[str]
) -> Iterator[Link]:
    """Up to the law behind a firm's rule, across to penalties if asked, down to the figure."""
    source = searcher.library.sources[quoted.provision.source]
    if source.lane is Lane.CASES:
        return
    penalty = inquiry.seeks.argmax() == Sought.PENALTY
    rests_on_law = source.authority is Authority.FIRM_RULE or (
        penalty and source.lane is Lane.RULES
    )
    if rests_on_law and (law := reader.above(quoted)):
        yield Link(quoted := law)
    if penalty:
        yield from map(Link, islice(reader.penalties(quoted), _MOST_PENALTIES))
    if lower := reader.below(quoted, likely):
        yield Link(lower, quoted)


def _companions(searcher: Searcher, inquiry: Inquiry, hits: Sequence[Hit]) -> list[Hit]:
    if len(hits) < 2 or hits[0].lane is Lane.CASES:
        return [hit for hit in hits[1:] if hit.score >= hits[0].score - _CASE_GAP]
    odds = searcher.tuning.companions(companion_signals(inquiry, hits))
    return [
        hit
        for hit, chance in zip(hits[1:], odds, strict=False)
        # A 벌칙 beside a rule that it does not punish would read as that rule's penalty.
        if chance >= _COMPANION_ODDS and not hit.entry.penalises
    ]


def _authority(searcher: Searcher, hit: Hit) -> Authority:
    return searcher.ranker.priors.of(hit.entry).authority


def _is_own(searcher: Searcher, hit: Hit) -> bool:
    return _authority(searcher, hit) is Authority.FIRM_RULE
