"""The piece of a provision that stands for it, before the cross-encoder and in a result list."""

from data.cases.outline import QUOTABLE
from data.index.catalog import Body
from data.index.clauses import own_text
from data.law.provision import is_official_reply
from workflow.search.inquiry import Hit

_SNIPPET_LENGTH = 300
_READ_LENGTH = 140


def snippet(body: Body, hit: Hit) -> str:
    if hit.clauses and (path := hit.clauses[0].path):
        start, end = path[-1].start, path[-1].stop
    elif is_official_reply(body.provision):  # never the asker's words
        said = (path[-1] for path in body.provision.paths() if not path[-1].children)
        first = next((words for words in said if words.role in QUOTABLE), None)
        start, end = (first.start, first.end) if first else (0, 0)
    else:
        start, end = body.spans[max(hit.passages, key=hit.passages.__getitem__, default=0)]
    text = body.provision.text[start:end].strip()
    return text if len(text) <= _SNIPPET_LENGTH else f"{text[:_SNIPPET_LENGTH]}…"


def for_reranker(body: Body, hit: Hit) -> str:
    return f"{hit.title}: {own_text(body.provision, hit.clauses[0].path)}"[:_READ_LENGTH]
