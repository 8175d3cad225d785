"""A question about an old customer and a leveraged ETF is two questions, and one can drown out
the other. So what the best hit speaks of, and what it leaves out, are each asked again alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

from data.index.terms import TermKind, term_kind
from data.law.source import Lane
from workflow.evidence.grounds import topics_of
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.searcher import Searcher

_TELLING = 0.45  # the rarity from which a word says what a question is about
_LEADERS = 5
_LARGEST_GAP = 7.0
_LONGEST_QUESTION = 120  # in a pasted inquiry, most rare words are only background


class Side(NamedTuple):
    topics: set[int]
    hits: list[Hit]  # found for the whole question, and among the best for this side alone


def sides_of(searcher: Searcher, inquiry: Inquiry, hits: Sequence[Hit]) -> list[Side]:
    """Two sides, or none."""
    telling = {
        topic
        for topic, rarity in inquiry.wording.topics.items()
        if rarity >= _TELLING and term_kind(topic) is TermKind.NOUN
    }
    heard = telling & topics_of(searcher, inquiry, hits[0])
    if heard in (set(), telling) or len(inquiry.text) > _LONGEST_QUESTION:
        return []
    near = {hit.entry.key: hit for hit in hits if hit.score >= hits[0].score - _LARGEST_GAP}
    lanes = [lane for lane in Lane if any(hit.lane is lane for hit in near.values())]
    morphemes = searcher.vocabulary.lexicon.morphemes
    sides = []
    for own in (telling - heard, heard):
        kept = [
            word for word in inquiry.text.split() if (telling - own).isdisjoint(morphemes(word))
        ]
        leaders = searcher.by_keywords(" ".join(kept), inquiry.as_of, lanes, _LEADERS)
        found = [near[leader.entry.key] for leader in leaders if leader.entry.key in near]
        sides.append(Side(own, [h for h in found if own & topics_of(searcher, inquiry, h)]))
        if not sides[-1].hits:
            return []
    return sides
