import re
import threading

import pytest
from playwright.sync_api import expect

from app.sample import FICTIONAL
from app.service import Service
from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest
from data.parse.documents import Hints
from tests.support import asking
from tests.support.browser import ask
from tests.support.model_server import Fault, ModelServer
from tests.support.serving import sample_service, serving, settings_for, wait_until
from workflow.answer.wording import NOT_AN_APPROVAL

LOSS = "고객의 손실을 보전해 줘도 되나요?"
FEE = "예시 투자자 보호법 제10조제2항 판매수수료 한도는?"


def test_by_keyboard_from_a_question_to_the_provision_its_decree_and_back(visit, server):
    page = visit(server)
    expect(page.locator("#corpus-notice")).to_have_text(FICTIONAL)
    ask(page, FEE)
    expect(page.locator(".verdict")).to_contain_text(NOT_AN_APPROVAL)
    expect(page.locator(".lane.open")).to_have_count(3)
    expect(page.locator(".lane li:visible")).to_have_count(page.locator(".citation").count())
    card = page.locator(".citation", has_text="예시 투자자 보호법 제10조").first
    opener = card.get_by_role("button").first
    opener.press("Enter")
    drawer = page.get_by_role("dialog")
    expect(drawer.locator("mark.main")).to_have_text(card.locator(".quote").inner_text())
    drawer.get_by_role("button", name="시행령 제4조").press("Enter")
    expect(drawer).to_contain_text("100분의 2")
    drawer.get_by_role("button", name="이전 조문").press("Enter")
    expect(drawer.locator("mark.main")).to_be_visible()
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()


def test_the_sample_answers_every_example_question(visit, server):
    examples = visit(server).locator("#examples button")
    expect(examples).to_have_count(4)
    for question in examples.all_inner_texts():
        assert server.post("/query", json={"query": question}).json()["citations"], question


def test_enter_that_only_finishes_a_syllable_does_not_ask(visit, server):
    page = visit(server)
    page.fill("#question", LOSS)
    page.dispatch_event("#question", "keydown", {"key": "Enter", "isComposing": True})
    expect(page.locator("#examples")).to_be_visible()


def test_an_answer_is_copied_with_its_citations_and_rated(visit, server):
    page = visit(server)
    page.get_by_role("button", name=LOSS).click()
    page.get_by_role("button", name="근거와 함께 복사").click()
    expect(page.locator(".actions")).to_contain_text("복사했습니다")
    copied = page.evaluate("navigator.clipboard.readText()")
    for part in (LOSS, FICTIONAL, NOT_AN_APPROVAL, *page.locator(".quote").all_inner_texts()):
        assert part in copied
    page.get_by_role("button", name="도움이 안 됨").click()
    expect(page.get_by_role("button", name="도움이 안 됨", pressed=True)).to_be_visible()
    assert server.get("/audit?gaps=true").json()["records"][0]["trace_id"] in copied
    page.get_by_label("도움이 되지 않은 이유").fill("벌칙이 빠졌습니다")
    page.keyboard.press("Enter")
    expect(page.locator(".actions")).to_contain_text("이유를 기록했습니다")
    assert (
        server.get("/audit").json()["records"][0]["content"]["request"]["comment"]
        == "벌칙이 빠졌습니다"
    )


def test_another_day_clears_the_answer_and_brings_that_days_words(visit, server):
    page = visit(server)
    question = "예시 투자자 보호법 제4조제2항 숙려기간은?"
    ask(page, question)
    expect(page.locator(".verdict")).to_be_visible()
    page.get_by_label("기준일").fill("2025-01-15")
    expect(page.locator("#date-notice")).to_contain_text("2025-01-15")
    expect(page.locator(".citation")).to_have_count(0)
    ask(page, question)
    page.get_by_role("button", name="예시 투자자 보호법 제4조").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("1영업일")


def test_a_declined_question_is_not_mistaken_for_permission(visit, server):
    page = visit(server)
    ask(page, "맛있는 김치찌개 끓이는 요령")
    expect(page.locator(".verdict")).to_contain_text("근거를 찾지 못함")
    expect(page.locator(".verdict")).to_contain_text("허용된다는 뜻은 아닙니다")


def test_a_verified_verdict_stands_over_its_statement_and_quote(visit, tmp_path):
    with ModelServer() as models:
        models.script("classify", {"lanes": ["법규"]}).script("synthesize", asking.draft())
        with serving(sample_service(tmp_path, llm_model="m", llm_url=models.url)) as client:
            page = visit(client)
            ask(page, asking.QUESTION)
            expect(page.locator(".verdict .badge")).to_have_text("금지")
            expect(page.locator("mark.deciding").first).to_have_text(asking.STATEMENT)
            expect(page.locator(".lane", has_text="찾지 않음").last).to_contain_text("사례")


def test_evidence_shows_while_the_model_writes_and_its_failure_is_named(visit, tmp_path):
    seen = threading.Event()
    with ModelServer() as models:
        models.script("synthesize", lambda _: seen.wait(60) and "검증되지 않은 말")
        with serving(sample_service(tmp_path, llm_model="m", llm_url=models.url)) as client:
            page = visit(client)
            ask(page, LOSS)
            expect(page.locator(".citation").first).to_be_visible()
            expect(page.locator("#ask-status")).to_contain_text("답변을 쓰는 중")
            expect(page.locator(".verdict")).to_have_count(0)
            page.get_by_role("button", name="전문 보기").first.click()
            expect(page.locator(".full-text")).to_be_visible()
            seen.set()
            expect(page.locator(".verdict")).to_contain_text("언어 모델 없이 답함")
            assert page.locator(".full-text").is_visible(), "the answer closed what was being read"
            page.keyboard.press("Escape")
            expect(page).to_have_url(re.compile(r"#ask/\w+$"))
            expect(page.locator(".verdict")).to_be_visible()
            expect(page.locator("main")).not_to_contain_text("검증되지 않은 말")

            models.script("classify", Fault(hang=True))
            ask(page, LOSS)
            call = models.wait_for("classify", 2)
            page.get_by_role("button", name="중단").click()
            expect(page.locator("#ask-status")).to_have_text("질문을 중단했습니다.")
            assert call.abandoned.wait(20)


def test_failures_say_what_failed_and_a_documents_markup_stays_text(visit, tmp_path):
    service = Service(settings_for(tmp_path / "home"))
    markup = "<script>alert(1)</script><b>비밀번호</b>"
    rules = tmp_path / "rules.txt"
    rules.write_text(f"보안지침\n\n제1조(비밀번호) 임직원은 {markup}를 바꾸어야 한다.\n", "utf-8")
    with serving(service, ready=False) as client:
        page = visit(client)
        ask(page, f"보안지침 제1조 {markup}")
        expect(page.get_by_role("alert")).to_contain_text("근거가 없다는 뜻이 아닙니다")
        ingest(find_inputs([rules], Hints(url="javascript:alert(1)")), service.location)
        wait_until(lambda: client.get("/readyz").is_success)
        page.get_by_role("button", name="다시 시도").click()
        expect(page.locator(".quote")).to_contain_text(markup)
        page.get_by_role("button", name="전문 보기").click()
        expect(page.locator(".full-text")).to_contain_text(markup)
        expect(page.locator("body script, b, a[href^=javascript]")).to_have_count(0)
        page.keyboard.press("Escape")
    ask(page, LOSS)
    expect(page.get_by_role("alert")).to_contain_text("서버에 연결할 수 없습니다")


def test_the_page_asks_for_a_key_until_it_has_a_good_one(visit, tmp_path):
    service = sample_service(tmp_path, api_keys="desk:good-key")
    with serving(service) as client:
        page = visit(client)
        page.get_by_label("API 키").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text("올바르지 않습니다")
        page.get_by_label("API 키").fill("good-key")
        page.get_by_label("이름 또는 사번").fill("e1234")
        page.keyboard.press("Enter")
        expect(page.locator("#corpus-notice")).to_be_visible()
        ask(page, LOSS)
        expect(page.locator(".verdict")).to_be_visible()
    assert [(record.caller, record.user_id) for record in service.audit.find()] == [
        ("desk", "e1234")
    ]


def test_sources_are_filtered_compared_and_downloaded(visit, server):
    page = visit(server, "sources")
    expect(page.locator("#stale")).to_contain_text("예시증권 투자권유준칙 제5조")
    page.get_by_role("searchbox").fill("내부 통제")
    expect(page.locator("tbody tr:visible")).to_have_count(1)
    page.get_by_label("이 날부터").fill("2021-01-01")
    page.get_by_role("button", name="비교하기").click()
    expect(page.locator("del").first).to_have_text("1영업일")
    expect(page.locator("ins").first).to_have_text("2영업일")
    with page.expect_download() as download:
        page.locator("#changes").get_by_role("button", name="CSV").click()
    assert "제6조의2" in download.value.path().read_text("utf-8-sig")


@pytest.mark.parametrize(
    ("view", "buttons", "result"),
    [
        ("ask", [LOSS], ".verdict"),
        ("check", ["예시 넣기", "점검하기"], ".review"),
        ("sources", [], "tbody tr"),
    ],
    ids=["ask", "check", "sources"],
)
def test_nothing_overflows_a_small_phone(visit, server, view, buttons, result):
    page = visit(server, view, width=340)
    expect(page.locator("#corpus-notice")).to_be_visible()
    for name in buttons:
        page.get_by_role("button", name=name).click()
    expect(page.locator(result).first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
