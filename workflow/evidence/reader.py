"""Read provisions with one question in mind."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from data.citations.pinpoints import clause_at, is_deleted, parts_of
from data.law.provision import Provision, pinpoint
from data.law.reference import Relation
from data.law.source import Authority, Lane
from data.references.delegation import delegated, delegated_above
from data.references.outgoing import references_in
from workflow.evidence.clauses import Path, Span, candidates, clause_signals
from workflow.evidence.quotes import Quote, opening, quote
from workflow.search.excerpts import plain_line
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.ranking import Signals, weighted
from workflow.search.searcher import Searcher

_WINDOWS = 4


class Reader:
    def __init__(self, searcher: Searcher, inquiry: Inquiry) -> None:
        self.asks_penalty = inquiry.intent.penalty
        self._searcher = searcher
        self._inquiry = inquiry
        self._lexicon = searcher.vocabulary.lexicon
        self._askers = {"question": inquiry.wording.weights}
        if drafts := inquiry.draft_weights.values():
            self._askers["draft"] = {term: w for draft in drafts for term, w in draft.items()}

    def quote(self, hit: Hit) -> Quote | None:
        """None where nothing may be quoted: a bare heading, a case with only its facts."""
        provision, paths, signals = self.weigh(hit)
        whole = self._inquiry.names.provisions.get(hit.evidence_id) == ""
        if whole and paths and not self._inquiry.wording.topics and hit.lane is not Lane.CASES:
            return opening(provision)
        return self._best(provision, paths, signals)

    def weigh(self, hit: Hit) -> tuple[Provision, list[Path], list[Signals]]:
        body = self._searcher.generation.body(hit.entry.key)
        provision = body.provision
        asked_for = self._inquiry.names.provisions.get(hit.evidence_id)
        within = clause_at(provision, asked_for) if asked_for else None
        windows = [
            body.spans[index]
            for scores in (hit.passages, hit.draft_passages)
            for index in list(scores)[:_WINDOWS]
        ]
        # The plain line that matched was written about one clause, partly in its words.
        line = plain_line(body, hit) if hit.plain_part is not None or hit.lane is Lane.CASES else ""
        living = within if within and not is_deleted(provision, within) else ()
        return self._weigh(provision, living, windows, line)

    def below(self, quoted: Quote) -> Quote | None:
        """The paragraph that supplies what a quote leaves to a decree or a 고시."""
        library, as_of, provision = self._searcher.library, self._inquiry.as_of, quoted.provision
        # The clause that matched comes first; the rest of the quote may delegate other things.
        return self._best_among(
            delegated(library, provision, quoted.focus, as_of)
            or delegated_above(library, provision, quoted.focus, as_of)
            or delegated(library, provision, quoted.path, as_of)
        )

    def above(self, quoted: Quote) -> Quote | None:
        """The statute or decree that a quoted company or association rule rests on."""
        if self._searcher.library.sources[quoted.provision.source].lane is not Lane.RULES:
            return None
        return self._best_among(list(self._laws_cited(quoted)))

    def penalties(self, quoted: Quote) -> Iterator[Quote]:
        """The items of 벌칙, 과태료 and 과징금 that name the quoted rule, one from each article."""
        library, as_of = self._searcher.library, self._inquiry.as_of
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
        return filter(None, map(self._best_among, places.values()))

    def punishes(self, hit: Hit) -> frozenset[str]:
        return self._searcher.priors.of(hit.entry).penalises

    def authority(self, hit: Hit) -> Authority:
        return self._searcher.priors.of(hit.entry).authority

    def terms(self, text: str) -> set[int]:
        return self._lexicon.distinct(text)

    def _laws_cited(self, quoted: Quote) -> Iterator[tuple[Provision, Path]]:
        library, as_of = self._searcher.library, self._inquiry.as_of
        for reference in references_in(library, quoted.provision, quoted.path, as_of):
            law = library.in_force(reference.target, as_of)
            if law and library.sources[law.source].lane is Lane.LAWS and "정의" not in law.title:
                path = clause_at(law, reference.target_pinpoint) or ()
                if not is_deleted(law, path):
                    yield law, path

    def _weigh(
        self, provision: Provision, within: Path, windows: Sequence[Span] = (), line: str = ""
    ) -> tuple[Provision, list[Path], list[Signals]]:
        paths, askers = candidates(provision, within, windows), self._askers
        if line and len(paths) > 1:
            askers = askers | {"line": self._searcher.vocabulary.read(line).weights}
        signals = clause_signals(provision, paths, askers, self._inquiry.intent, self._lexicon)
        return provision, paths, signals

    def _best(self, provision: Provision, paths: list[Path], rows: list[Signals]) -> Quote | None:
        scores = [weighted(row, self._searcher.tuning.clauses) for row in rows]
        return quote(provision, paths[scores.index(max(scores))], self._worth) if paths else None

    def _best_among(self, places: Sequence[tuple[Provision, Path]]) -> Quote | None:
        quotes = filter(None, (self._best(*self._weigh(*place)) for place in places))
        return max(quotes, key=lambda quoted: self._worth(quoted.words), default=None)

    def _worth(self, text: str) -> float:
        weights = self._inquiry.wording.weights
        return sum([weights[term] for term in self.terms(text) & weights.keys()])
