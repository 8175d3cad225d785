import pytest

from data.cases.outline import QUOTABLE
from data.citations.citer import Citer
from data.korean.dates import today
from data.law.source import Authority, Lane
from data.parse.documents import Hints
from tests.support.asking import AS_OF, sample_searcher, select_evidence
from tests.support.models import MODELS, RERANKER
from tests.support.rulebooks import current, ingest_paths
from tests.support.shared import SHARED
from workflow.evaluation.rows import read_rows
from workflow.search.message import read_message
from workflow.search.reranker import Reranker
from workflow.search.searcher import Searcher

MARKETS = "자본시장과금융투자업에관한법률"


def searcher_of(home, reranker=None):
    generation = current(home)
    return Searcher(generation, Citer(generation.library), reranker=reranker)


@pytest.fixture(scope="module")
def real(corpus_home):
    return searcher_of(corpus_home, Reranker(RERANKER, MODELS))


def evidence(searcher, question, as_of=None, earlier=""):
    inquiry = searcher.prepare(read_message(question, earlier), as_of or today(), set())
    hits = [hit for lane in Lane for hit in searcher.retrieve(inquiry, lane)]
    return select_evidence(searcher, inquiry, searcher.rerank(inquiry, hits))


def ids(citations):
    return [citation.evidence_id for citation in citations]


def test_a_delegated_figure_comes_with_the_act():
    cited = {c.evidence_id: c for c in evidence(sample_searcher(), "판매수수료 한도는?", AS_OF)}
    decree = cited["예시투자자보호법시행령||제4조"]
    assert (decree.supplements, "100분의 2" in decree.quote) == ("예시투자자보호법||제10조", True)


def test_a_deciding_paragraph_is_not_quoted_as_the_premise_of_the_next():
    cited = evidence(sample_searcher(), "65세 고객에게 레버리지 ETF 권유 가능한가요?", AS_OF)
    [act] = [each for each in cited if each.evidence_id == "예시투자자보호법||제4조"]
    assert (act.lead_in, act.quote[0]) == (None, "①")


def test_a_citation_alone_gives_that_paragraph():
    first = evidence(sample_searcher(), "예시증권 투자권유준칙 제4조 제2항", AS_OF)[0]
    assert (first.citation_id, first.pinpoint) == ("제4조", "제2항")


@pytest.mark.parametrize(
    "question",
    [
        "점심 뭐 먹을까요?",
        "맛있는 김치찌개 끓이는 요령",
        "???",
        "보험업법 제106조",
        "예시 투자자 보호법 제99조 내용은?",
    ],
)
def test_no_grounds(question):
    assert evidence(sample_searcher(), question, AS_OF) == []


def test_the_firms_rule_comes_before_a_standard(tmp_path):
    rule = "제1조(선물) 임직원은 고객에게서 {}을 넘는 선물을 받아서는 아니 된다.\n제2조(끝) 끝."
    for name, limit, authority in [
        ("가상협회 모범규준", "10만원의 금액", Authority.ASSOCIATION_MODEL),
        ("가상증권 윤리규정", "시가로 따져 한 해에 모두 합한 3만원", Authority.FIRM_RULE),
    ]:
        (tmp_path / f"{name}.txt").write_text(f"{name}\n\n{rule.format(limit)}")
        ingest_paths(tmp_path / "home", tmp_path / f"{name}.txt", hints=Hints(authority=authority))
    cited = evidence(searcher_of(tmp_path / "home"), "고객 선물은 얼마 금액까지 받아도 되나요?")
    assert [c.authority for c in cited] == [Authority.FIRM_RULE, Authority.ASSOCIATION_MODEL]


@pytest.mark.parametrize("reranked", [True, False])
def test_a_decree_comes_with_its_carve_out(real, corpus_home, reranked):
    searcher = real if reranked else searcher_of(corpus_home)
    cited = ids(evidence(searcher, "65세 고객에게 레버리지 ETF 권유 가능한가요?"))
    assert {f"{MARKETS}시행령||제68조", "금융투자업규정||제4-20조의2"} <= set(cited)


def test_a_formal_inquiry_finds_the_acts_definition(real):
    inquiry = "□ 음원 수익을 나누어 받는 조각투자 권리가 자본시장법상 증권에 해당하는지 여부"
    assert f"{MARKETS}||제4조" in ids(evidence(real, inquiry))


def test_the_decree_that_lowers_the_acts_cap_is_quoted(real):
    quotes = {c.evidence_id: c.quote for c in evidence(real, "펀드 판매수수료 상한이 몇 %예요?")}
    assert "100분의 3" in quotes[f"{MARKETS}||제76조"]
    assert "100분의 2" in quotes[f"{MARKETS}시행령||제77조"]


def test_a_moved_article_is_answered_from_its_successor(real):
    cited = ids(evidence(real, "자본시장법 제47조의 설명의무는?"))
    assert (cited[0], f"{MARKETS}||제47조" in cited) == ("금융소비자보호에관한법률||제19조", False)


@pytest.mark.parametrize("name", ["desk", "fsc", "cases"])
def test_every_run_is_the_text_in_force_and_never_a_partys_argument(corpus_home, name):
    searcher = searcher_of(corpus_home)
    for row in read_rows(SHARED / "eval" / f"{name}.jsonl"):
        citations = evidence(searcher, row.query)
        assert len(citations) <= 6
        for citation in citations:
            provision = searcher.library.in_force(citation.evidence_id, today())
            assert all(run in provision.text for run in citation.runs)
            if citation.case:
                parts = [path[-1] for path in provision.paths() if path[-1].role in QUOTABLE]
                assert any(citation.quote in provision.text[c.start : c.end] for c in parts)


def test_a_penalty_is_the_item_that_names_the_rule_and_no_other(real):
    cited = {c.evidence_id: c for c in evidence(real, "손실보전 하면 처벌이 어떻게 되나요")}
    penalty = cited[f"{MARKETS}||제445조"]
    assert ("제55조" in penalty.quote, "3년 이하" in penalty.lead_in) == (True, True)
    assert [id_ for id_, citation in cited.items() if citation.title == "벌칙"] == [
        penalty.evidence_id
    ]


def test_an_article_asked_for_by_number_is_quoted_whole():
    first = evidence(sample_searcher(), "예시증권 투자권유준칙 제3조", AS_OF)[0]
    assert (first.pinpoint, first.quote[0], "③" in first.quote) == ("", "①", True)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (
            "제가 추천한 종목에서 손실이 500 정도 났습니다. 고객이 계속 항의를 하셔서요. "
            "제 개인 돈으로 조금 메꿔드리고 끝내려고 하는데 괜찮을까요?",
            "사후에 보전",
        ),
        ("애널리스트가 자기 커버하는 종목 사도되나요", "매매하여서는 아니"),
    ],
)
def test_the_deciding_clause_comes_first(real, question, words):
    assert words in evidence(real, question)[0].quote


def test_a_figure_that_the_decree_sets_is_shown(real):
    cited = evidence(real, "고액현금거래는 보고해야 하나요?")
    assert any("1천만원" in citation.quote for citation in cited)


def test_courtesies_change_nothing(real):
    question = "고객 손실 메꿔줘도 되나요?"
    polite = f"안녕하세요 분당지점 박 대리입니다.\n{question}ㅠㅠ\n확인 부탁드립니다. 감사합니다"
    assert evidence(real, polite) == evidence(real, question) != []
    assert evidence(real, question.replace("되나요", "될까요"))[0] == evidence(real, question)[0]


def test_two_questions_get_a_citation_each(real):
    cited = evidence(real, "고객 손실 메꿔줘도 되나요? 그리고 준법감시인 임기는 몇 년인가요?")
    quoted = " ".join(run for citation in cited for run in citation.runs)
    assert ("보전" in quoted, "2년 이상" in quoted) == (True, True)


def test_a_follow_up_is_read_with_the_message_before_it(real):
    cited = evidence(real, "그럼 처벌은요?", earlier="고객 손실 메꿔줘도 되나요?")
    assert f"{MARKETS}||제445조" in ids(cited)
