"""A provision as Qdrant points: one for the whole of it, and one for each passage and clause."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

import msgspec

from data.errors import IngestError
from data.index.catalog import MAX_PARTS, Body, point_id
from data.index.clauses import bags_of, pack_terms
from data.index.passages import Passage, passages
from data.index.store import FROM, LANE, SOURCE, UNTIL, Field, Point, Sparse, Vector
from data.index.terms import Lexicon, Terms, in_lane
from data.law.provision import Kind, Path, Provision, pinpoint
from data.law.source import Lane
from data.vocabulary.case_summaries import summaries_of
from data.vocabulary.inquiries import inquiries_on
from data.vocabulary.matcher import shipped_matcher

# BM25's usual constants. Typical lengths, in morphemes, are fixed rather than measured, so that
# adding one rulebook leaves every other vector as it is.
_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75
_RULE_LENGTHS = {Field.WHOLE: 200, Field.PASSAGE: 80, Field.SUMMARY: 30}
_CASE_LENGTHS = {Field.WHOLE: 2000, Field.PASSAGE: 130, Field.SUMMARY: 45}
_LONGEST_LEAD_IN = 500  # so that a long list costs no square


def body_of(provision: Provision, lexicon: Lexicon) -> tuple[Body, list[str]]:
    """What is stored of a provision, and the searchable text of each of its passages."""
    found = [] if provision.deleted else passages(provision)
    spans = [(passage.start, passage.end) for passage in found]
    terms = pack_terms(provision, lexicon) if found and provision.kind is not Kind.CASE else b""
    body = Body(provision, spans, everyday_lines(provision), terms)
    if _parts(body) > MAX_PARTS:
        raise IngestError(f"{provision.evidence_id} is too long: over {MAX_PARTS} parts.")
    return body, [_with_headings(provision, passage) for passage in found]


def everyday_lines(provision: Provision) -> list[str]:
    return [] if provision.deleted else summaries_of(provision) or inquiries_on(provision)


def ids_of(key: int, body: Body) -> range:
    return range(point_id(key), point_id(key, _parts(body)) + 1)


def _parts(body: Body) -> int:
    clauses = sum(1 for _ in body.provision.paths()) + 1 if body.clause_terms else 0
    return len(body.spans) + len(body.summaries) + clauses


def whole_terms(body: Body, lexicon: Lexicon) -> Terms:
    provision = body.provision
    summaries = body.summaries if provision.kind is Kind.CASE else []
    return lexicon.terms("\n".join([provision.title, provision.text, *summaries]))


def points_of(
    key: int,
    lane: Lane,
    body: Body,
    texts: Sequence[str],
    lexicon: Lexicon,
    dense: Callable[[str], list[float]] | None,
) -> Iterator[Point]:
    """The first point carries the body. A deleted article has no vector, so no search finds it."""
    provision = body.provision
    lengths = _CASE_LENGTHS if provision.kind is Kind.CASE else _RULE_LENGTHS
    scope = {
        LANE: lane.value,
        SOURCE: provision.source,
        FROM: (provision.valid_from or date.min).toordinal(),
        UNTIL: (provision.valid_until or date.max).toordinal() + (not provision.valid_until),
    }
    whole = (
        {Field.WHOLE: _bm25(whole_terms(body, lexicon), lengths[Field.WHOLE], lane)}
        if texts
        else {}
    )
    yield Point(point_id(key), whole, {**scope, "body": msgspec.json.encode(body).decode()})
    parts: list[dict[Field, Vector]] = [
        {Field.PASSAGE: _bm25(lexicon.terms(text), lengths[Field.PASSAGE], lane)}
        | ({Field.DENSE: dense(text)} if dense else {})
        for text in texts
    ]
    if provision.kind is Kind.CASE and not body.summaries:
        for named, text in zip(parts, texts, strict=True):  # or it would lose to any that has one
            named[Field.SUMMARY] = _bm25(lexicon.terms(text), lengths[Field.SUMMARY], lane)
    for line in body.summaries:
        terms = lexicon.terms(f"{provision.title}\n{line}")
        parts.append({Field.SUMMARY: _bm25(terms, lengths[Field.SUMMARY], lane)})
    for part, named in enumerate(parts, 1):
        yield Point(point_id(key, part), named, scope)
    if body.clause_terms:
        bags = bags_of(provision, body.clause_terms)
        clauses = zip(bags.paths, bags.vectors(shipped_matcher()).tolist(), strict=True)
        for part, (path, vector) in enumerate(clauses, len(parts) + 1):
            yield Point(point_id(key, part), {Field.CLAUSE: vector}, scope, _node(provision, path))


def _node(provision: Provision, path: Path) -> dict[str, str]:
    """A clause as LlamaIndex reads it. An item means nothing without its lead-ins."""
    above = (provision.text[each.start : each.end][-_LONGEST_LEAD_IN:] for each in path[:-1])
    own = provision.text[path[-1].start : path[-1].end] if path else provision.title
    return {
        "text": "\n".join([*above, own]),
        "evidence_id": provision.evidence_id,
        "pinpoint": pinpoint(path),
        "title": provision.title,
    }


def _with_headings(provision: Provision, passage: Passage) -> str:
    heading = provision.headings[-1] if provision.headings else ""
    own = provision.text[passage.start : passage.end]
    return "\n".join(filter(None, [heading, provision.title, passage.lead_in, own]))


def _bm25(terms: Terms, typical_length: int, lane: Lane) -> Sparse:
    damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * terms.length / typical_length)
    return Sparse(in_lane(terms.counts, lane), [n / (n + damping) for n in terms.counts.values()])
