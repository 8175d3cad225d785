"""In an answer, a laxer rule never stands without the law, and a stricter one leads."""

from collections.abc import Sequence
from datetime import date

from workflow.conflicts.listing import law_quote, own_quote, warning
from workflow.conflicts.pairs import Pair, Pairs, Relation
from workflow.evidence.citations import Link
from workflow.evidence.quotes import Quote


def beside_the_law(
    pairs: Pairs, chosen: Sequence[Link], contenders: Sequence[str], as_of: date
) -> list[Link]:
    """`contenders` are the ids of the firm's best rules for the question, chosen or not."""
    library, links = pairs.library, list(chosen)
    warnings: list[tuple[Link, Pair]] = []
    for pair in (pair for each in contenders for pair in pairs.of(each, as_of)):
        if pair.relation is Relation.STRICTER and links and _shows_law(links[0].quote, pair):
            own = _link_to(own_quote(library, pair, as_of), links)
            links = [own, *(link for link in links if link is not own)]
            warnings.append((own, pair))
    for own in list(links):
        found = pairs.of(own.quote.provision.evidence_id, as_of)
        for pair in (pair for pair in found if pair.relation is Relation.LAXER):
            law = _link_to(law_quote(library, pair, as_of), links)
            # The lead must not be the laxer.
            if own is links[0] and own.quote.touches(pair.at, pair.at + 1):
                links = [law, *(link for link in links if link is not law)]
            elif all(link is not law for link in links):
                links.append(law)
            warnings.append((own, pair))
    for own, pair in warnings:
        own.warnings = tuple(dict.fromkeys([*own.warnings, warning(library, pair, as_of)]))
        if pair.relation is Relation.LAXER and pair.law not in own.laxer_than:
            own.laxer_than += (pair.law,)
    return links


def _link_to(quoted: Quote, links: Sequence[Link]) -> Link:
    showing = (link for link in links if link.quote.overlaps(quoted))
    return next((link for link in showing if link.quote.shows(quoted.focus[-1])), Link(quoted))


def _shows_law(quoted: Quote, pair: Pair) -> bool:
    return quoted.provision.evidence_id == pair.law and quoted.touches(pair.law_at, pair.law_at + 1)
