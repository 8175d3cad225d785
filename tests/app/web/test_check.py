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
    for name in ("예시 넣기", "점검하기", "점검 결과 복사"):
        page.get_by_role("button", name=name).click()
    expect(page.locator(".actions")).to_contain_text("복사했습니다")
    copied = page.evaluate("navigator.clipboard.readText()")
    for part in ("] 펀드 판매수수료는", "[삭제된 조문]", "기록 번호"):
        assert part in copied
