"""The piece of a provision that stands for it, before the cross-encoder and in a result list."""

from data.index.catalog import Body
from data.law.provision import Kind
from data.parse.marks import without_marks
from workflow.search.inquiry import Hit

_SNIPPET_LENGTH = 300
_READ_LENGTH = 220


def snippet(body: Body, hit: Hit) -> str:
    text = _passage(body, hit)
    return text if len(text) <= _SNIPPET_LENGTH else f"{text[:_SNIPPET_LENGTH]}…"


def for_reranker(body: Body, hit: Hit) -> str:
    provision = body.provision
    plain = body.plain[hit.plain_line - len(body.spans) if hit.plain_line else 0 :][:1]
    passage = without_marks(_passage(body, hit))
    if provision.kind is Kind.CASE:
        return f"{provision.title}: {passage[: _READ_LENGTH * 2]}"
    return " ".join([f"{provision.title}:", *plain, passage[:_READ_LENGTH]])


def _passage(body: Body, hit: Hit) -> str:
    start, end = body.spans[hit.best_passage or 0]
    return body.provision.text[start:end].strip()
