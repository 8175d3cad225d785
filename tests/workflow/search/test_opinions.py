"""Questions that ask for an official reply, or that belong to a source we cannot fetch."""

import pytest

from data.citations.citer import Citer
from data.law.source import Lane
from data.vocabulary.unfetched import unfetched_notices
from tests.support.asking import AS_OF, sample_searcher, select_evidence
from tests.support.portal import reply, reply_page
from tests.support.rulebooks import current, ingest_paths, rulebook
from tests.support.sample_library import SAMPLE
from workflow.search.message import read_message
from workflow.search.opinions import NONE_LOADED, asks_for_opinions
from workflow.search.searcher import Searcher

REPLY = "금융위원회법령해석||290001"
ANSWER = "□ 안 됩니다."
TOPIC = "손실보전을 상품권으로 해도 되는지"


@pytest.fixture(scope="module")
def searcher(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replies")
    asked = "□ 고객의 손실보전을 상품권으로 하는 것은 당연히 허용된다고 보는데 맞는지 여부"
    reasons = "□ 상품권으로 하는 손실보전도 금전으로 하는 손실보전과 다르지 않습니다."
    page = reply_page(reply(제목="상품권 손실보전", 질의요지=asked, 회답=ANSWER, 이유=reasons))
    (folder / "290001.html").write_text(page, "utf-8")
    ingest_paths(folder / "home", SAMPLE, folder / "290001.html")
    generation = current(folder / "home")
    return Searcher(generation, Citer(generation.library))


def cited(searcher, question):
    inquiry = searcher.prepare(read_message(question), AS_OF, set())
    hits = [hit for lane in Lane for hit in searcher.retrieve(inquiry, lane)]
    return select_evidence(searcher, inquiry, searcher.rerank(inquiry, hits))


@pytest.mark.parametrize(
    ("question", "asks"),
    [
        ("이거 유권해석 있나요?", True),
        ("망분리 예외 비조치 의견서 찾아 주세요", True),
        ("금융위 회신 나온 게 있을까요", True),
        ("비조치의견서는 어떻게 신청하나요?", False),
        ("법령해석을 요청하면 며칠 걸려요?", False),
        ("약관 해석이 애매해요. 회신 바랍니다", False),
    ],
)
def test_what_asks_for_a_reply(question, asks):
    assert asks_for_opinions(question) is asks


@pytest.mark.parametrize("question", [f"{TOPIC} 유권해석 있나요?", "법령해석 290001"])
def test_the_answer_is_quoted_however_short_and_never_the_asker(searcher, question):
    first = cited(searcher, question)[0]
    assert (first.evidence_id, first.quote) == (REPLY, ANSWER)


def test_a_plain_question_gets_the_rule_and_a_search_of_cases_gets_the_reply(searcher):
    assert cited(searcher, "고객 손실을 보전해 줘도 되나요?")[0].lane is not Lane.CASES
    first = searcher.search(TOPIC, AS_OF, [Lane.CASES]).results[0]
    assert (first.evidence_id, first.snippet) == (REPLY, ANSWER)


def test_with_no_replies_loaded_that_is_said():
    assert NONE_LOADED in sample_searcher().search(f"{TOPIC} 유권해석", AS_OF).notices


def test_a_source_that_cannot_be_fetched_is_named_until_it_is_added(tmp_path):
    question = "코스닥 호가 단위가 어떻게 되나요?"
    (notice,) = sample_searcher().search(question, AS_OF).notices
    assert "한국거래소" in notice
    assert "junbeop ingest" in notice
    report = ingest_paths(tmp_path / "home", rulebook(tmp_path, "코스닥시장 업무규정"))
    assert report.sources[0].authority == "exchange_rule"
    assert list(unfetched_notices(current(tmp_path / "home").library, question)) == []
