"""The piece of a provision that stands for it, before the cross-encoder and in a result list."""

from data.index.catalog import Body
from data.index.clauses import own_text
from workflow.search.inquiry import Hit

_SNIPPET_LENGTH = 300
_READ_LENGTH = 140


def snippet(body: Body, hit: Hit) -> str:
    if hit.clauses and (path := hit.clauses[0].path):
        start, end = path[-1].start, path[-1].stop
    else:
        start, end = body.spans[max(hit.passages, key=hit.passages.__getitem__, default=0)]
    text = body.provision.text[start:end].strip()
    return text if len(text) <= _SNIPPET_LENGTH else f"{text[:_SNIPPET_LENGTH]}…"


def for_reranker(body: Body, hit: Hit) -> str:
    return f"{hit.title}: {own_text(body.provision, hit.clauses[0].path)}"[:_READ_LENGTH]
