"""Choose the few citations that answer a question, or none."""

from collections.abc import Sequence

from data.law.source import Authority, Lane
from workflow.evidence.chains import Link, lay_out
from workflow.evidence.citations import citation_of
from workflow.evidence.grounds import by_kind, grounds
from workflow.evidence.picks import essentials, picks_of
from workflow.evidence.reader import Reader
from workflow.evidence.sides import sides_of
from workflow.replies import Citation
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.searcher import Searcher

_MOST_CITATIONS = 6
_MOST_CASES = 4
_MOST_ASIDES = 2
_CANDIDATES = 10
_LARGEST_GAP = 5.0  # in score below the best: under a hundredth as likely to be the answer
_ASIDE_GROUNDS = 3.0  # log-odds that cases need when rules were asked for, and the reverse


def select_evidence(searcher: Searcher, inquiry: Inquiry, ranked: Sequence[Hit]) -> list[Citation]:
    reader = Reader(searcher, inquiry)
    named = [hit for hit in ranked if hit.evidence_id in inquiry.names.provisions]
    # "금소법 제19조는?" has no topic, and asks for nothing but that article.
    main, aside = _grounded(searcher, inquiry, ranked) if inquiry.wording.topics else ([], [])
    of_cases = bool(main) and main[0].lane is Lane.CASES
    sides = sides_of(searcher, inquiry, main) if main and not of_cases else []
    close = [hit for hit in main[:_CANDIDATES] if hit.score >= main[0].score - _LARGEST_GAP]
    hits = list(dict.fromkeys([*close, *named, *(hit for side in sides for hit in side.hits)]))
    picks = picks_of(reader, inquiry, hits)
    needed = essentials(inquiry, picks, sides)
    asides = picks_of(reader, inquiry, [hit for hit in aside[:_MOST_ASIDES] if hit not in hits])
    # Where a question has two sides, they come before a hit that is merely the best overall.
    ranked_picks = [*(needed if sides else []), *(pick for pick in picks if pick.hit in close)]
    links = lay_out(
        reader,
        [pick.quote for pick in needed],
        [pick.quote for pick in ranked_picks],
        max(_MOST_CASES if of_cases else _MOST_CITATIONS - bool(asides), len(named)),
    )
    links += [Link(pick.quote) for pick in asides]
    citations = [citation_of(searcher.library, link, inquiry.as_of) for link in links]
    return _own_rules_before_models(citations[:_MOST_CITATIONS])


def _grounded(
    searcher: Searcher, inquiry: Inquiry, ranked: Sequence[Hit]
) -> tuple[list[Hit], list[Hit]]:
    """The hits of the kind asked for, rules or cases, and of the other kind, if they answer."""
    if not ranked:
        return [], []
    main, aside = by_kind(ranked)
    odds = grounds(searcher, inquiry, main)
    if aside and grounds(searcher, inquiry, aside) < max(_ASIDE_GROUNDS, odds - 1):
        aside = []
    return (main, aside) if odds >= 0 else (aside, [])


def _own_rules_before_models(citations: list[Citation]) -> list[Citation]:
    authorities = [citation.authority for citation in citations]
    if Authority.ASSOCIATION_MODEL not in authorities:
        return citations
    first = authorities.index(Authority.ASSOCIATION_MODEL)
    later = sorted(citations[first:], key=lambda c: c.authority is not Authority.FIRM_RULE)
    return citations[:first] + later
