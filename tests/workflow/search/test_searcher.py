import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.law.source import Lane
from tests.support.asking import AS_OF, sample_searcher
from tests.support.models import MODELS, RERANKER
from workflow.search.message import read_message
from workflow.search.reranker import Reranker

ACT = "예시투자자보호법"
# Some of these leave no doubt, and some fit two articles alike.
MIXED = [
    "선물 한도",
    "임의매매",
    "판매수수료 한도",
    "고령투자자 녹취",
    "조사분석자료",
    "임직원 매매 계좌",
    "손실보전 금지",
    "고령투자자 숙려기간",
]


@pytest.fixture(scope="module")
def searcher():
    return sample_searcher()


def found(searcher, question, as_of=AS_OF, **options):
    return [result.evidence_id for result in searcher.search(question, as_of, **options).results]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        pytest.param("리포트 내기 전에 사도 되나요", "예시증권내부통제규정||제8조", id="slang"),
        pytest.param("72살 고객 권유", "예시증권투자권유준칙||제3조", id="an age"),
        pytest.param("예시 투자자 보호법 제9조", f"{ACT}||제9조", id="a citation alone"),
        pytest.param("2099다1002", "법원판례||2099다1002", id="a case number alone"),
    ],
)
def test_the_best_two_results(searcher, question, expected):
    assert expected in found(searcher, question)[:2]


@pytest.mark.parametrize(
    "typed",
    [
        "임의매\n매 금\r\n지",
        unicodedata.normalize("NFD", "임의매매 금지"),
        "  임의매매\u3000금지\u200b",
    ],
    ids=["pasted from a PDF", "decomposed", "odd spaces"],
)
def test_a_messy_question_gives_the_clean_result(searcher, typed):
    assert found(searcher, typed) == found(searcher, "임의매매 금지")


def test_results_are_distinct_ordered_and_within_the_filters(searcher):
    results = searcher.search("고객 투자권유", AS_OF, [Lane.LAWS], top_k=4).results
    assert len({result.evidence_id for result in results}) == 4
    assert {result.lane for result in results} == {Lane.LAWS}
    assert [r.score for r in results] == sorted((r.score for r in results), reverse=True)
    assert {id_.split("||")[0] for id_ in found(searcher, "고객 투자권유", source=ACT)} == {ACT}


def test_a_deleted_article_is_found_only_while_it_was_in_force(searcher):
    assert f"{ACT}||제5조" in found(searcher, f"{ACT} 제5조", date(2026, 6, 3))
    reply = searcher.search(f"{ACT} 제5조", AS_OF)
    assert reply.results[0].evidence_id == f"{ACT}||제6조의2"
    assert f"{ACT}||제5조" not in [result.evidence_id for result in reply.results]
    assert "삭제" in reply.notices[0]


@pytest.mark.parametrize(
    ("question", "as_of", "notice"),
    [("손실 보전", date(1990, 1, 1), "예시 투자자 보호법"), ("은행법상 한도", AS_OF, "은행법")],
    ids=["before the first edition", "not loaded"],
)
def test_what_could_not_be_searched_is_named(searcher, question, as_of, notice):
    assert notice in searcher.search(question, as_of).notices[0]
    assert searcher.search("손실 보전", AS_OF).notices == []


def test_a_draft_adds_candidates_and_takes_none_away(searcher):
    inquiry = searcher.prepare(read_message("임의매매"), AS_OF, set())
    alone = {hit.evidence_id for hit in searcher.retrieve(inquiry, Lane.LAWS)}
    drafted = searcher.retrieve(inquiry, Lane.LAWS, "판매수수료는 한도를 넘을 수 없다.")
    assert {hit.evidence_id for hit in drafted} >= alone
    assert any("draft" in hit.matches and "수수료" in hit.title for hit in drafted)
    assert searcher.rerank(inquiry, drafted)[0].evidence_id == f"{ACT}||제9조"


@given(st.text(max_size=40))
def test_any_text_can_be_searched(searcher, question):
    assert len(found(searcher, question)) <= 10


@pytest.mark.slow
def test_questions_at_once_get_their_own_results():
    searcher = sample_searcher(reranker=Reranker(RERANKER, MODELS))
    questions = MIXED * 2
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda question: searcher.search(question, AS_OF), questions))
    assert together == [searcher.search(question, AS_OF) for question in questions]
    assert not any(reply.degraded for reply in together)


class Counting:
    model = "counting"

    def __init__(self):
        self.read = []

    def score(self, question, passages):
        self.read.append(passages)
        return [-100.0 * (number == 0) for number in range(len(passages))]


def test_the_reranker_reads_a_few_short_clauses_and_only_when_in_doubt():
    searcher = sample_searcher(reranker=(reranker := Counting()))
    for question in MIXED:
        found(searcher, question)
    assert 0 < len(reranker.read) < len(MIXED)
    assert all(2 <= len(read) <= 3 and max(map(len, read)) <= 140 for read in reranker.read)


def test_a_reranker_has_no_say_until_it_is_calibrated(searcher):
    other = sample_searcher(reranker=Counting())
    usual = [found(searcher, question) for question in MIXED]
    assert [found(other, question) for question in MIXED] == usual
    other.model_weights["counting"] = 1
    assert [found(other, question) for question in MIXED] != usual


@pytest.mark.slow
def test_a_reranker_that_cannot_load_is_named_and_search_goes_on(searcher, tmp_path):
    broken = sample_searcher(reranker=Reranker(str(tmp_path), tmp_path, "cpu:0"))
    replies = [broken.search(question, AS_OF) for question in MIXED]
    assert ["reranker"] in [reply.degraded for reply in replies]
    assert [r.results for r in replies] == [searcher.search(q, AS_OF).results for q in MIXED]
