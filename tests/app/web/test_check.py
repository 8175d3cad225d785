import io
import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.support.serving import sample_service, serving

TRUE = "예시 투자자 보호법 제4조에 따른 숙려기간은 2영업일 이상이다."
FALSE = "예시 투자자 보호법 제4조에 따른 숙려기간은 5영업일 이상이다."
DELETED = "예시 투자자 보호법 제5조"


def upload(page, content, name="메모.txt"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="파일 올리기").press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_marks_land_on_their_words_after_characters_beyond_16_bits(visit, server):
    page = visit(server, "check")
    memo = f"😀𠮷 <b>공지</b>\n{TRUE}\n{FALSE}\n{DELETED}도 참고."
    page.get_by_role("textbox", name="점검할 글").fill(memo)
    page.get_by_role("button", name="점검하기").click()
    expect(page.locator("#check .verdict")).to_contain_text("불일치")
    expect(page.locator(".marked .cited.bad")).to_have_text(DELETED)
    assert "2영업일 이상이다" in "".join(page.locator(".claim.good").all_inner_texts())
    assert "5영업일 이상이다" in "".join(page.locator(".claim.bad").all_inner_texts())

    expect(page.locator(".claim.passed").first).to_contain_text("공지")

    page.locator(".marked").get_by_role("button", name="불일치").first.press("Enter")
    expect(page.locator(".finding:focus .values")).to_contain_text("2영업일")
    page.locator(".marked .cited.info").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("고령투자자의 보호")

    page.locator(".flag").evaluate_all("flags => flags.forEach((flag) => flag.remove())")
    assert page.locator(".marked").text_content() == memo


def test_an_uploaded_file_is_shown_as_it_was_read(visit, server):
    page = visit(server, "check")
    upload(page, f"안내문\r\n\r\n{DELETED}에 따라 위험을 알려야 한다.\r\n".encode("cp949"))
    expect(page.locator(".marked .cited.bad")).to_have_text(DELETED)
    expect(page.locator("#check .verdict")).to_contain_text("메모.txt")


@pytest.mark.parametrize(
    ("content", "heading"),
    [(b"%PDF-1.7 cut short", "입력을 확인해 주세요"), (b"a" * (2**20 + 1), "너무 큽니다")],
    ids=["damaged", "too large"],
)
def test_a_file_that_cannot_be_checked_says_why(visit, tmp_path, content, heading):
    with serving(sample_service(tmp_path, max_upload_mb=1)) as client:
        page = visit(client, "check")
        expect(page.locator("#upload-limit")).to_contain_text("1 MB")
        upload(page, content, "메모.pdf")
        expect(page.get_by_role("alert")).to_contain_text(heading)


def test_the_findings_are_copied_as_text(visit, server):
    page = visit(server, "check")
    expect(page.locator("#corpus-notice")).to_be_visible()  # the example depends on the corpus
    for name in ("예시 넣기", "점검하기", "점검 결과 복사"):
        page.get_by_role("button", name=name).click()
    expect(page.locator(".actions")).to_contain_text("복사했습니다")
    copied = page.evaluate("navigator.clipboard.readText()")
    for part in ("] 펀드 판매수수료는", "[삭제된 조문]", "기록 번호"):
        assert part in copied


def test_a_scan_is_refused_in_korean(visit, server):
    scan, content = pypdfium2.PdfDocument.new(), io.BytesIO()
    scan.new_page(600, 800)
    scan.save(content)
    page = visit(server, "check")
    upload(page, content.getvalue(), "스캔.pdf")
    expect(page.get_by_role("alert")).to_contain_text("스캔")
    assert not re.search("[a-z]", page.get_by_role("alert").inner_text())


def test_editing_a_checked_memo_takes_its_verdict_away(visit, server):
    page = visit(server, "check")
    page.fill("#memo", TRUE)
    page.get_by_role("button", name="점검하기").click()
    expect(page.locator("#check .conclusion")).to_contain_text("모두 원문과 일치")
    colour = "claim => getComputedStyle(claim).backgroundColor"
    green = page.locator(".claim").first.evaluate(colour)
    page.fill("#memo", FALSE)
    expect(page.locator("#outdated")).to_be_visible()
    expect(page.locator("#check :is(.conclusion, .actions):visible")).to_have_count(0)
    assert page.locator(".claim").first.evaluate(colour) != green
    page.fill("#memo", TRUE)
    expect(page.locator("#check .conclusion")).to_be_visible()


def test_a_file_is_what_is_checked_until_it_is_changed_or_put_aside(visit, server, tmp_path):
    page = visit(server, "check")
    again, file = page.get_by_role("button", name="점검하기"), tmp_path / "메모.txt"
    file.write_text(FALSE, "utf-8")
    page.fill("#memo", TRUE)
    page.set_input_files("#memo-file", file)
    expect(page.locator(".marked")).to_contain_text("5영업일")
    page.get_by_label("기준일").fill("2026-09-01")
    again.click()
    expect(page.locator("#check .verdict")).to_contain_text("2026-09-01")
    expect(page.locator(".marked")).to_contain_text("5영업일")

    file.write_text(f"{FALSE}\n고침", "utf-8")
    again.click()
    expect(page.get_by_role("alert")).to_contain_text("다시 올려 주세요")
    page.get_by_role("button", name="파일 빼기").click()
    again.click()
    expect(page.locator(".marked")).to_contain_text("2영업일")


def test_a_long_files_errors_come_first_and_are_stepped_through_and_sent_on(visit, server):
    page = visit(server, "check")
    upload(
        page, "\n".join([TRUE] * 30 + [FALSE, TRUE, FALSE.replace("5영업일", "7영업일")]).encode()
    )
    cards, focused = page.locator(".finding:visible"), page.locator(".finding:focus > h3")
    expect(cards.first).to_contain_text("5영업일")
    expect(cards.first).to_be_in_viewport()
    page.get_by_label("보여 줄 결과").select_option("불일치")
    expect(cards).to_have_count(2)
    for name, figure in [("다음", 5), ("다음", 7), ("다음", 5), ("이전", 7)]:
        page.get_by_role("button", name=name).click()
        expect(focused).to_contain_text(f"{figure}영업일")
        expect(focused).to_be_in_viewport()
        expect(page.locator(".flag.current")).to_be_in_viewport()
    expect(page.locator(".stepper")).to_contain_text("2 / 2")

    with page.expect_download() as download:
        page.get_by_role("button", name="보고서 내려받기").click()
    opening, first, *rest = download.value.path().read_text("utf-8-sig").split("\n\n")
    assert opening.startswith("메모.txt")
    assert first.startswith(f"[불일치] {FALSE} (31째 줄)")
    assert sum(item.startswith("[일치]") for item in rest) == 31
