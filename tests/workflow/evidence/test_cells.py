import asyncio
from contextlib import closing

import pytest

from app.audit.records import Caller
from app.requests import QueryRequest
from app.service import Service
from data.law.rule import rules_of
from tests.support.parsing import provisions_in
from tests.support.serving import settings_for
from tests.support.tabled_firm import RULEBOOK, ingest_firm


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firm")
    with closing(Service(settings_for(folder / "home"))) as service:
        ingest_firm(folder, service.location)
        yield service


def ask(service, question):
    return asyncio.run(service.ask(QueryRequest(query=question), Caller("test")))


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("노트북 400만원어치 사는데 누구 결재예요?", "비품 구입 400만원 이하: 팀장"),
        ("노트북 사는 데 400만원 조금 넘는데 누구 결재예요?", ": 본부장"),
        ("비품 구입 4천 전결권자", ": 대표이사"),
        ("광고비 2천만원 집행은 누가 결재해요?", "(2,000만원): 담당 상무"),
        ("광고비 2,001만원 집행은 누가 결재해요?", ": 사장"),
        ("수수료 45% 할인은 누구 결재예요?", ": 담당 상무"),
        ("주임인데 부산 호텔 얼마까지 돼요?", "국내 숙박비 · 사원~대리: 8만원"),
        ("차장 국내 숙박비 한도", ": 105,000원"),
        ("전무님 도쿄 호텔은 얼마까지예요?", "아시아 숙박비 · 임원: 30만원"),
        ("부장 런던 숙박비 얼마예요?", ": 28만원"),
    ],
)
def test_the_summary_names_the_one_cell(service, question, told):
    answer = ask(service, question)
    assert f"{told} (별빛증권" in answer.summary
    assert answer.summary in answer.answer


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        pytest.param("비품 구입은 누구 결재예요?", 3, id="no amount"),
        pytest.param("비품 구입 부가세 별도 390만원은 누구 결재예요?", 2, id="tax"),
        pytest.param("비품 90만원짜리 5대 구입은 누구 결재예요?", 2, id="per piece"),
        pytest.param("기부금 500만원은 누구 결재예요?", 1, id="two marks"),
        pytest.param("국내 숙박비 한도는 얼마예요?", 1, id="no rank"),
        pytest.param("대리와 부장의 국내 숙박비 한도는 얼마예요?", 1, id="two ranks"),
        pytest.param("임원 숙박비 한도는 얼마예요?", 3, id="no place"),
        pytest.param("노트북 비품 구입 300만원, 한도 안인가요?", 1, id="no approver asked for"),
    ],
)
def test_what_is_in_doubt_is_shown_and_not_named(service, question, rows):
    table = ask(service, question).citations[0].table
    assert (len(table.rows), table.marked, table.reading) == (rows, None, None)


def test_a_row_is_quoted_with_its_unit_headings_and_notes(service):
    lodging = ask(service, "임원 국내 숙박비 얼마예요?").citations[0]
    assert lodging.lead_in == "(단위: 천원)\n항목 | 사원~대리 | 과장~부장 | 임원"
    assert (lodging.quote, lodging.table.marked) == ("국내 숙박비 | 80 | 105 | 150", (0, 3))
    buying = ask(service, "비품 구입 50만원 누구 결재예요?").citations[0]
    assert buying.exceptions == ["비고: 금액은 부가가치세를 포함한다."]


def test_a_gap_in_the_rulebook_is_told_wherever_it_is_cited(service):
    (source,) = service.sources(None).sources
    assert source.flawed and "빠진 조문 번호(제3조)" in source.notices[-1]
    assert source.notices[-1] in ask(service, "품의서는 몇 년 보관해요?").citations[0].notices


def test_each_value_is_a_rule_under_its_own_headings():
    rules = [rule for rule in rules_of(provisions_in(RULEBOOK)["별표3"]) if rule.conditions]
    assert [
        ([each.words.text for each in rule.conditions], rule.figures[0].quantity.value)
        for rule in rules[1:3]
    ] == [(["국내 숙박비", "과장~부장"], 105_000), (["국내 숙박비", "임원"], 150_000)]
