"""The desk in a browser: from a referral to a ruling, and an address for everything."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.support.browser import ask
from tests.support.serving import sample_service, serving

LOSS = "고객의 손실을 보전해 줘도 되나요?"


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    settings = {"api_keys": "proxy:key", "user_header": "X-User", "officers": "park"}
    with serving(sample_service(tmp_path_factory.mktemp("home"), **settings)) as client:
        yield client


def sign_in(page, user):
    page.context.set_extra_http_headers({"Authorization": "Bearer key", "X-User": user})


def visit_as(visit, server, user, view="ask"):
    page = visit(server, view)
    sign_in(page, user)
    page.reload()
    expect(page.locator("#who")).to_contain_text(user)
    return page


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_from_a_referral_to_a_ruling_that_the_next_asker_sees(visit, proxied):
    kim = visit_as(visit, proxied, "kim")
    expect(kim.get_by_role("link", name="전체 기록")).to_be_hidden()
    ask(kim, "홍길동 고객 손실 보전 <b>급함</b>")
    press(kim, "준법감시 부서에 문의")
    kim.get_by_label("문의 메모").fill("금요일까지")
    press(kim, "문의 접수")
    expect(kim.locator(".refer")).to_contain_text("문의했습니다")

    park = visit_as(visit, proxied, "park", "referrals")
    for text in ("<b>급함</b>", "kim (로그인 확인)", "방금", "금요일까지"):
        expect(park.locator(".referral")).to_contain_text(text)
    park.get_by_text("회신하기").click()
    expect(park.get_by_label("다른 직원에게 보일 질문")).to_have_value("")
    park.get_by_label("다른 직원에게 보일 질문").fill(LOSS)
    park.locator(".referral h2 a").click()
    expect(park.locator(".verdict")).to_contain_text("홍길동")
    park.go_back()
    expect(park.get_by_label("다른 직원에게 보일 질문")).to_have_value(LOSS)
    park.get_by_label("판단").select_option("prohibited")
    park.get_by_label("회신 내용").fill("어떤 형태로도 안 됩니다.")
    park.get_by_label("근거 조문").fill("예시 투자자 보호법 제99조")
    park.get_by_label("직원에게도 공개").check()
    press(park, "회신 저장")
    expect(park.locator(".ruling-form")).to_contain_text("근거를 확인해 주세요")
    park.get_by_label("근거 조문").fill("예시 투자자 보호법 제6조")
    press(park, "회신 저장")
    expect(park.locator(".referral")).to_contain_text("회신 완료")

    kim.get_by_role("link", name="문의", exact=True).click()
    expect(kim.locator(".referral .ruling")).to_contain_text("어떤 형태로도")
    lee = visit_as(visit, proxied, "lee")
    ask(lee, "고객 손실 보전해줘도 돼요?")
    expect(lee.locator("#answer > :first-child")).to_contain_text("준법감시 회신금지")
    lee.reload()
    expect(lee.locator(".ruling")).to_contain_text("지난 회신")

    park.get_by_text("회신 고치기").click()
    park.once("dialog", lambda dialog: dialog.accept())
    press(park, "회신 철회")
    expect(park.locator(".referral .ruling")).to_have_count(0)
    park.reload()
    park.get_by_label("지난 문의 거르기").fill("없는말")
    expect(park.locator(".referral")).to_have_count(0)
    park.get_by_role("link", name="전체 기록").click()
    park.reload()
    expect(park.get_by_role("link", name="전체 기록")).to_be_in_viewport()
    park.get_by_label("볼 것").select_option("outdated")
    expect(park.locator("#officer-result li")).to_contain_text(["lee"])
    park.get_by_label("볼 것").select_option("subjects")
    expect(park.locator("#officer-result")).to_contain_text("질문 2건")
    park.get_by_label("볼 것").select_option("records")
    park.get_by_label("낱말").fill("홍길동")
    press(park, "찾기")
    expect(park.locator("#officer-result li")).to_have_count(1)
    with park.expect_download() as download:
        press(park, "검사용 내보내기")
    assert "verification.json" in ZipFile(download.value.path()).namelist()
    park.locator("#officer-result a").click()
    expect(park.locator(".verdict")).to_contain_text("홍길동")
    expect(park.locator(".refer")).to_have_count(0)


def test_the_page_clears_itself_when_someone_else_signs_in(visit, proxied):
    page = visit_as(visit, proxied, "choi", "check")
    page.locator("#memo").fill("비밀 메모")
    sign_in(page, "jung")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#who")).to_have_text("jung")
    expect(page.locator("#memo")).to_have_value("")


def test_answers_and_provisions_survive_reload_back_and_forward(visit, server):
    page = visit(server)
    verdict, drawer = page.locator(".verdict"), page.locator("#provision")
    for question in (LOSS, "펀드 판매수수료는 얼마까지 받을 수 있나요?"):
        ask(page, question)
        expect(verdict).to_contain_text(question)
    page.go_back()
    expect(verdict).to_contain_text(LOSS)
    press(page, "전문 보기")
    expect(drawer.locator("mark.main").first).to_be_visible()
    link, text = page.url, drawer.locator(".full-text").inner_text()
    page.go_back()
    expect(drawer).to_be_hidden()
    page.go_forward()
    expect(drawer).to_be_visible()
    other = visit(server, link.partition("#")[2])
    expect(other.locator(".full-text")).to_have_text(text)
    press(other, "닫기")
    expect(other.locator(".verdict")).to_contain_text(LOSS)
    other.get_by_role("link", name="내 기록").click()
    other.locator("#history-answer a").first.click()
    expect(other.locator(".verdict")).to_contain_text("판매수수료는 얼마까지")


def test_a_recorded_check_marks_the_right_words_though_a_number_was_masked(visit, server):
    claim = "펀드 판매수수료는 납입금액의 5%까지 받을 수 있다."
    memo = f"😀 담당자 010-1234-5678\n{claim}"
    trace_id = server.post("/check", json={"text": memo}).json()["trace_id"]
    page = visit(server, f"check/{trace_id}")
    expect(page.locator(".marked .claim").last).to_have_text(claim)
    expect(page.locator(".marked")).not_to_contain_text("1234")


def test_a_source_reads_article_by_article_and_a_comparison_has_an_address(visit, server):
    page = visit(server, "sources")
    page.locator("#changes-source").select_option("예시투자자보호법")
    page.locator("#changes-from").fill("2021-01-01")
    press(page, "비교하기")
    expect(page.locator("#changes li").first).to_be_visible()
    page.reload()
    expect(page.locator("#changes")).to_contain_text("2021-01-01부터")
    page.get_by_role("link", name="예시 투자자 보호법", exact=True).click()
    press(page, "제1조")
    page.locator("#neighbours button").click()
    expect(page.locator("#provision h2")).to_contain_text("제2조")
    page.reload()
    page.locator("#neighbours button", has_text="제3조").click()
    expect(page.locator("#provision h2")).to_contain_text("제3조")


def test_cases_are_listed_filtered_and_exported(visit, server):
    cases = server.get("/cases").json()["cases"]
    (ratio,) = [case["compensation_ratio"] for case in cases if "분쟁" in case["tribunal"]]
    assert server.get("/cases?as_of=1995-01-01").json()["cases"] == []
    page = visit(server, "cases", width=320)
    expect(page.locator("#case-list tbody tr")).to_have_count(len(cases))
    page.get_by_label("사례 거르기").fill("분쟁")
    expect(page.locator("#case-list tbody tr:visible")).to_contain_text([ratio])
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    with page.expect_download() as download:
        press(page, "CSV 내려받기")
    assert ratio in download.value.path().read_text("utf-8-sig")


def test_a_long_list_is_drawn_in_parts_and_filtered_whole(visit, server):
    reply = server.get("/cases").json()
    reply["cases"] = [reply["cases"][0] | {"title": f"사건{n}번"} for n in range(150)]
    page, rows = visit(server), "#case-list tbody tr"
    page.route("**/cases", lambda route: route.fulfill(json=reply))
    page.get_by_role("link", name="사례").click()
    expect(page.locator(rows)).to_have_count(100)
    press(page, "50건 남음")
    expect(page.locator(rows)).to_have_count(150)
    page.get_by_label("사례 거르기").fill("사건149번")
    expect(page.locator(rows)).to_have_count(1)


def test_a_follow_up_leads_back_to_its_question(visit, server):
    first = server.post("/query", json={"query": LOSS}).json()["trace_id"]
    second = server.post("/query", json={"query": "일부만요?", "follows": first}).json()["trace_id"]
    page = visit(server, f"ask/{second}")
    page.get_by_role("link", name="앞선 질문").click()
    expect(page.locator(".verdict")).to_contain_text(LOSS)


def test_a_citation_in_the_address_opens_at_its_part(visit, server):
    page = visit(server, "ask?provision=예시 투자자 보호법 제6조제2호")
    expect(page.locator("#provision mark.main")).to_contain_text("2.")
