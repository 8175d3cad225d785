"""What the page keeps between one request and the next: the day, a vote, a key, a question."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import ask
from tests.support.serving import sample_service, serving

LOSS = "고객의 손실을 보전해 줘도 되나요?"
VIEWS = {"ask": [LOSS], "check": ["예시 넣기", "점검하기"]}


def requests_of(server, kind):
    records = server.get("/audit?limit=500").json()["records"]
    return [record["content"]["request"] for record in records if record["kind"] == kind]


@pytest.mark.parametrize("view", VIEWS)
def test_a_tab_left_open_overnight_shows_the_day_that_it_answers_for(visit, server, view):
    info = server.get("/info").json()
    yesterday = str(date.fromisoformat(info["today"]) - timedelta(days=1))
    page = visit(server, view)
    page.route("**/info", lambda route: route.fulfill(json=info | {"today": yesterday}))
    page.reload()
    expect(page.locator("#as-of")).to_have_value(yesterday)
    for name in VIEWS[view]:
        page.get_by_role("button", name=name).click()
    expect(page.locator(".verdict")).to_contain_text(f"{info['today']} 기준")
    expect(page.locator("#as-of")).to_have_value(info["today"])
    expect(page.locator("#date-notice")).to_be_hidden()
    expect(page.locator("#examples")).to_be_hidden()


@pytest.mark.parametrize("view", [*VIEWS, "sources"])
def test_a_half_deleted_day_is_an_error_and_not_today(visit, server, view):
    page = visit(server, view)
    expect(page.locator("#corpus-notice")).to_be_visible()
    page.locator("#as-of").press("Backspace")
    for name in VIEWS.get(view, []):
        page.get_by_role("button", name=name).click()
    expect(page.locator(f"#{view} .failure").first).to_contain_text("기준일을")
    page.get_by_role("button", name="오늘로 돌아가기").click()
    expect(page.locator("#date-notice")).to_be_hidden()


def test_a_reason_outlives_a_change_of_mind_and_a_double_click_is_one(visit, server):
    page = visit(server)
    expect(page.locator("#corpus-notice")).to_be_visible()
    asked = len(requests_of(server, "answer"))
    page.fill("#question", LOSS)
    page.get_by_role("button", name="질문하기").dblclick(delay=200)
    page.get_by_role("button", name="도움이 안 됨").dblclick()
    page.get_by_label("도움이 되지 않은 이유").fill("벌칙이 빠졌습니다")
    page.get_by_role("button", name="보내기").dblclick()
    expect(page.locator(".actions")).to_contain_text("이유를 기록했습니다")
    for name in ("도움이 됨", "도움이 안 됨"):
        for _ in range(2):
            page.get_by_role("button", name=name).press("Enter")
        expect(page.get_by_role("button", name=name, pressed=True)).to_be_visible()
    votes = [(vote["helpful"], vote["comment"]) for vote in requests_of(server, "feedback")]
    reasoned = (False, "벌칙이 빠졌습니다")
    assert votes == [reasoned, (True, None), reasoned, (False, None)]
    assert len(requests_of(server, "answer")) == asked + 1


@pytest.mark.parametrize("view", VIEWS)
def test_what_was_refused_for_want_of_a_key_is_sent_once_it_is_given(visit, tmp_path, view):
    service = sample_service(tmp_path, api_keys="desk:good-key")
    with serving(service) as client:
        page = visit(client, view)
        page.get_by_role("button", name="취소").click()
        for name in VIEWS[view]:
            page.get_by_role("button", name=name).click()
        expect(page.locator(f"#{view} .failure")).to_contain_text("API 키가 필요합니다")
        page.get_by_label("API 키").fill("good-key")
        page.keyboard.press("Enter")
        expect(page.locator(".verdict")).to_be_visible()
        expect(page.locator(".failure")).to_have_count(0)
    assert len(list(service.audit.find())) == 1


def test_an_overlong_question_is_refused_in_korean(visit, server):
    page = visit(server)
    ask(page, "가" * 4001)
    expect(page.locator(".failure p")).to_have_text("질문: 4,000자를 넘을 수 없습니다")


def test_a_follow_up_is_read_with_its_question_and_the_next_stands_alone(visit, server):
    page = visit(server)
    ask(page, LOSS)
    further = page.get_by_role("button", name="이어서 묻기")
    further.click()
    first = page.locator(".verdict small").inner_text().split()[-1]
    expect(page.locator("#following")).to_contain_text(LOSS)
    expect(page.locator("#question")).to_be_focused()
    ask(page, "예외는 없나요?")
    expect(page.locator(".verdict")).to_contain_text("예외는 없나요?")
    expect(page.locator(".citation").first).to_contain_text("손실")
    expect(page.locator("#following")).to_be_hidden()
    assert requests_of(server, "answer")[0]["follows"] == first

    further.click()
    page.get_by_role("button", name="새 질문으로").click()
    ask(page, "판매수수료 한도는?")
    expect(page.locator(".verdict")).to_contain_text("판매수수료 한도는?")
    assert requests_of(server, "answer")[0]["follows"] is None


def test_a_decline_lists_the_nearest_provisions_as_no_answer(visit, server):
    page = visit(server)
    ask(page, "양도소득세 세율은 얼마인가요?")
    expect(page.locator(".verdict")).to_contain_text("근거를 찾지 못함")
    expect(page.locator("#evidence h2")).to_contain_text("답이 아닙니다")
    expect(page.locator(".citation")).to_have_count(0)
    link = page.locator("#evidence li button").first
    link.click()
    expect(page.locator(".full-text")).to_be_visible()
    assert link.inner_text().endswith(page.locator("#provision h2").inner_text())
