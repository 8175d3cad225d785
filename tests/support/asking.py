"""The sample, indexed once a run, and scripted answers about it."""

import atexit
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
from workflow.search.searcher import Searcher

AS_OF = date(2026, 9, 1)
QUESTION = "고객의 주문 없이 임의매매를 해도 되나요?"
DECIDING_ID = "예시투자자보호법||제9조"
STATEMENT = "임직원은 고객의 주문을 받지 않고 고객의 재산으로 매매할 수 없습니다."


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


def draft(text=STATEMENT, verdict="prohibited", conclusion="임의매매는 금지됩니다.", handle=None):
    """A reply to QUESTION, for ModelServer.script("synthesize", ...). By default a good one."""

    def reply(request):
        shown = {item["title"]: item["handle"] for item in request.data["evidence"]}
        statement = {"evidence": handle or shown["임의매매의 금지"], "text": text}
        return {"statements": [statement], "verdict": verdict, "conclusion": conclusion}

    return reply
