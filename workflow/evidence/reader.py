"""Read provisions with one question in mind: the words to quote, and what completes them."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from data.cases.outline import QUOTABLE
from data.citations.pinpoints import clause_at, is_deleted, parts_of
from data.korean.marks import without_marks
from data.korean.quantities import quantities
from data.law.provision import Path, Provision, Role, official_answer, pinpoint
from data.law.reference import Relation
from data.law.source import Authority, Lane
from data.references.delegation import delegated, delegated_above
from data.references.outgoing import references_in
from workflow.evidence.cells import Choice, Question, Row, choose
from workflow.evidence.quotes import Quote, opening, quote
from workflow.evidence.tables import quote_rows
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.searcher import Searcher

_WINDOWS = 4  # of a case's passages, how many are read
_CONTENDERS = 4
_SHORT_LIST = 400
_SURE = 0.9
_HOLDING = 1.3  # a court's own summary is the better quote of two that fit alike


class Reader:
    def __init__(self, searcher: Searcher, inquiry: Inquiry) -> None:
        self._searcher = searcher
        self._library = searcher.library
        self._inquiry = inquiry

    def quote(self, hit: Hit) -> Quote | None:
        """None where nothing may be quoted: a bare heading, a case with only its facts."""
        provision = self._library.load(hit.entry)
        if hit.lane is Lane.CASES:
            return self._holding(hit)
        asked_for = self._inquiry.names.provisions.get(hit.evidence_id)
        if not hit.clauses[0].path:
            return None
        if asked_for == "" and not self._inquiry.wording.topics:
            return opening(provision)
        within = clause_at(provision, asked_for) if asked_for else None
        if within and not is_deleted(provision, within):
            return self._nearest([(provision, within)])
        if choice := self._rows(provision, hit):
            return quote_rows(provision, choice)

        def chance(quoted: Quote) -> float:
            """That the deciding words are in it: a list of likely items beats the likeliest."""
            shown = (c for c in hit.clauses if quoted.shows(c.path[-1]))
            return sum(math.exp(clause.score - hit.odds) for clause in shown)

        contenders = (quote(provision, c.path, self.worth) for c in hit.clauses[:_CONTENDERS])
        best = max(contenders, key=lambda quoted: (chance(quoted), -quoted.span[0]))
        first = hit.clauses[0]
        return best.led_by(first.path) if math.exp(first.score - hit.odds) > _SURE else best

    def below(self, quoted: Quote, likely: Collection[str]) -> Quote | None:
        """The paragraph that supplies what a quote leaves to a decree or a 고시.

        One that sets a figure, or else one whose provision search also found likely.
        """
        library, as_of, provision = self._library, self._inquiry.as_of, quoted.provision
        # The clause that matched comes first; the rest of the quote may delegate other things.
        places = delegated(library, provision, quoted.focus, as_of) or delegated_above(
            library, provision, quoted.focus, as_of
        )
        figures = [(lower, path) for lower, path in places if _sets_a_figure(lower, path)]
        return self._nearest(
            figures or [place for place in places if place[0].evidence_id in likely]
        )

    def above(self, quoted: Quote) -> Quote | None:
        """The statute or decree that a quoted rule cites."""
        return self._nearest(list(self._laws_cited(quoted)))

    def penalties(self, quoted: Quote) -> Iterator[Quote]:
        """The items of 벌칙, 과태료 and 과징금 that name the quoted rule, one from each article."""
        library, as_of = self._library, self._inquiry.as_of
        here = parts_of(pinpoint(quoted.focus))
        places: dict[str, list[tuple[Provision, Path]]] = defaultdict(list)
        for reference in library.references_to(quoted.provision.evidence_id, as_of):
            named = parts_of(reference.target_pinpoint)
            if (
                reference.relation is Relation.PENALISES
                and named[: len(here)] == here[: len(named)]
            ):
                law = library.in_force(reference.origin, as_of)
                if law and (path := clause_at(law, reference.origin_pinpoint)):
                    places[reference.origin].append((law, path))
        return filter(None, map(self._nearest, places.values()))

    def _rows(self, provision: Provision, hit: Hit) -> Choice | None:
        """Only a firm's tables are plain enough for code to name a cell."""
        best = hit.clauses[0].path
        is_headings = any(best[-1].end == table.headings[1] for table in provision.tables)
        if not (is_headings or provision.table_of(best[-1])):
            return None
        odds = {c.path: c.score for c in hit.clauses if provision.table_of(c.path[-1])}
        if odds and self._library.sources[provision.source].authority is Authority.FIRM_RULE:
            question = Question(self._inquiry.message, self._searcher.vocabulary.glossary)
            choice = choose(provision, odds, question)
        else:
            choice = Choice([Row(path, provision.cells(path[-1])) for path in [*odds][:1]], None)
        return None if not odds or any(row.path[-1].children for row in choice.rows) else choice

    def _laws_cited(self, quoted: Quote) -> Iterator[tuple[Provision, Path]]:
        library, as_of = self._library, self._inquiry.as_of
        for reference in references_in(library, quoted.provision, quoted.path, as_of):
            law = library.in_force(reference.target, as_of)
            if law and library.sources[law.source].lane is Lane.LAWS and "정의" not in law.title:
                path = clause_at(law, reference.target_pinpoint) or ()
                if not is_deleted(law, path):
                    yield law, path

    def _nearest(self, places: Sequence[tuple[Provision, Path]]) -> Quote | None:
        """Of the clauses at or under these places, the one that the matcher likes best."""
        found = []
        for provision, within in places:
            entry = self._library.entry(provision.evidence_id, self._inquiry.as_of)
            if entry is None or entry.deleted:
                continue
            reading = self._searcher.ranker.reading(entry)
            cosines = (reading.vectors @ self._inquiry.vector).tolist()
            found += [
                (cosine, provision, path)
                for cosine, path in zip(cosines, reading.bags.paths, strict=True)
                if path and path[: len(within)] == within
            ]
        if not found:
            return None
        _, provision, path = max(found, key=lambda each: each[0])
        return quote(provision, path, self.worth)

    def _holding(self, hit: Hit) -> Quote | None:
        """Only the tribunal's own words, never a party's."""
        body = self._searcher.generation.body(hit.entry.key)
        case, windows = body.provision, [body.spans[n] for n in list(hit.passages)[:_WINDOWS]]
        if answer := official_answer(case):
            return quote(case, answer, self.worth)
        paths = [
            path
            for path in case.paths()
            for part in path[-1:]
            if part.role in QUOTABLE and not part.children and part.end - part.start > 12
        ]
        near = [
            path
            for path in paths
            for part in path[-1:]
            if part.role is Role.HOLDING or any(part.start < z and a < part.end for a, z in windows)
        ]

        def fit(path: Path) -> float:
            text = case.text[path[-1].start : path[-1].end]
            return self.worth(text) * (_HOLDING if path[-1].role is Role.HOLDING else 1)

        best = max(near or paths, key=fit, default=None)
        return quote(case, best, self.worth) if best else None

    def worth(self, text: str) -> float:
        """How much of the question's wording a text has."""
        weights = self._inquiry.wording.keywords
        terms = self._searcher.vocabulary.lexicon.distinct(text)
        return sum([weights[term] for term in terms & weights.keys()])


def _sets_a_figure(provision: Provision, path: Path) -> bool:
    """In its own words or, where it only opens a short list, in its items."""
    clause = path[-1]
    end = clause.stop if clause.stop - clause.start <= _SHORT_LIST else clause.end
    return any(quantities(without_marks(provision.text[clause.start : end])))
