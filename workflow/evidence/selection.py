"""Choose the few citations that answer a question, or none."""

from collections.abc import Sequence

from workflow.evidence.citations import citation_of
from workflow.evidence.clauses import asked_units, rank_clauses
from workflow.evidence.quotes import Quote, quote
from workflow.replies import Citation
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.searcher import Searcher

MOST_CITATIONS = 6


def select_evidence(searcher: Searcher, inquiry: Inquiry, ranked: Sequence[Hit]) -> list[Citation]:
    quotes = [_quote(searcher, inquiry, hit) for hit in ranked[:MOST_CITATIONS]]
    return [citation_of(searcher.library, q, inquiry.as_of, None) for q in quotes]


def _quote(searcher: Searcher, inquiry: Inquiry, hit: Hit) -> Quote:
    body = searcher.generation.body(hit.entry.key)
    lexicon, weights = searcher.wording.lexicon, inquiry.weights
    windows = [body.spans[index] for index in hit.passages]
    clauses = rank_clauses(body.provision, windows, weights, asked_units(inquiry.text), lexicon)
    return quote(
        body.provision,
        clauses[0].path if clauses else (),
        450,
        lambda text: sum(weights.get(term, 0) for term in lexicon.terms(text).counts),
    )
