"""The piece of a provision that stands for it, before the cross-encoder and in a result list."""

from data.index.catalog import Body
from data.korean.marks import without_marks
from workflow.search.inquiry import Hit

_SNIPPET_LENGTH = 300
_READ_LENGTH = 240


def snippet(body: Body, hit: Hit) -> str:
    text = passage_of(body, hit)
    return text if len(text) <= _SNIPPET_LENGTH else f"{text[:_SNIPPET_LENGTH]}…"


def for_reranker(body: Body, hit: Hit) -> str:
    """The model reads everyday words far better than legal ones, so the plain line leads."""
    plain = plain_line(body, hit)
    passage = without_marks(passage_of(body, hit))
    return f"{body.provision.title}: {plain} {passage}"[: max(_READ_LENGTH, len(plain))]


def plain_line(body: Body, hit: Hit) -> str:
    index = max(0, (hit.plain_part or 0) - len(body.spans))
    return body.plain[index] if body.plain else ""


def passage_of(body: Body, hit: Hit) -> str:
    start, end = body.spans[hit.best_passage or 0]
    return body.provision.text[start:end].strip()
