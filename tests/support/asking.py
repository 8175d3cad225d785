"""The sample, indexed once a run, and scripted answers about it."""

import atexit
import re
import shutil
import tempfile
from datetime import date
from functools import cache
from pathlib import Path

from data.citations.citer import Citer
from data.index.generation import Index
from data.index.location import Location
from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest
from data.parse.documents import Hints
from tests.support.sample_library import SAMPLE
from workflow.evidence.citations import citation_of
from workflow.evidence.selection import select_links
from workflow.search.searcher import Searcher

AS_OF = date(2026, 9, 1)
QUESTION = "고객의 주문 없이 임의매매를 해도 되나요?"
DECIDING_ID = "예시투자자보호법||제9조"
STATEMENT = "고객의 주문을 받지 아니하고 고객의 재산으로 금융투자상품을 매매하여서는 아니 된다."


@cache
def sample_generation():
    home = tempfile.mkdtemp(prefix="junbeop-test-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    location = Location(Path(home))
    ingest(find_inputs([SAMPLE], Hints()), location)
    return Index(location).current()


def sample_searcher(**parts):
    generation = sample_generation()
    return Searcher(generation, Citer(generation.library), **parts)


def draft(*words, verdict="prohibited", conditions=()):
    """A choice of the clauses that have these words, for ModelServer.script("synthesize", ...).

    By default a good reply to QUESTION. A condition is named by the words before its handle.
    """

    def reply(request):
        shown = {h: t for item in request.data["evidence"] for h, t in item["clauses"].items()}
        plain = {handle: re.sub(r"\[C\d+\]", "", text) for handle, text in shown.items()}
        return {
            "deciding": [next(h for h in plain if w in plain[h]) for w in words or [STATEMENT]],
            "conditions": [re.search(rf"{w}\[(C\d+)", str(shown))[1] for w in conditions],
            "verdict": verdict,
        }

    return reply


def select_evidence(searcher, inquiry, ranked):
    links = select_links(searcher, inquiry, ranked)
    return [citation_of(searcher.library, link, inquiry.as_of) for link in links]
