"""Copying, following, printing and filtering, on the sample and a long rulebook of our own."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from app.service import Service
from tests.support.browser import ask, copied
from tests.support.rulebooks import ingest_paths
from tests.support.serving import indexed_home, serving, settings_for

LONG = "별빛증권 임직원의 금융투자상품 매매와 이해상충 방지에 관한 준칙"
ITEMS = "\n".join(f"{n}. 𠮷 별관 {n}층의 열쇠를 허락 없이 빌려 주는 행위" for n in range(1, 91))
RULES = f"""{LONG}

제1조(금지행위) ① 임직원은 다음 각 호의 행위를 하여서는 아니 된다.
{ITEMS}
② 임직원은 예시 투자자 보호법 제5조에 따라 위험을 알려야 한다.
제2조(보고) 임직원은 제1조제1항제71호의 행위를 알게 되면 곧 보고하여야 한다.
제3조(화분) ① 제3항에도 불구하고 지점장은 난초 화분을 받을 수 있다.
② 총무부는 해마다 비품 대장을 정리한다.
③ 임직원은 거래처에서 선인장을 받아서는 아니 된다.
"""
REJECTED = """금융분쟁조정위원회
조정결정서
조정번호: 제2003-7호
안건명: 전산장애로 인한 손해배상 청구의 건
주문
신청인의 청구를 기각한다.
이유
1. 위원회의 판단
가공의 사건이다. 전산장애 때 주문할 뜻이 있었다는 증거가 없으므로 손해배상 책임이 없다.
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reading")
    (folder / "rules.txt").write_text(RULES, "utf-8")
    (folder / "decision.txt").write_text(REJECTED, "utf-8")
    (folder / "aliases.tsv").write_text("예시 투자자 보호법\t예투법\n", "utf-8")
    home = indexed_home(folder / "home")
    ingest_paths(home, folder / "rules.txt", folder / "decision.txt")
    with serving(Service(settings_for(home, aliases=folder / "aliases.tsv"))) as client:
        yield client


def open_the_long_article(page):
    ask(page, f"{LONG} 제2조")
    page.get_by_role("button", name=f"{LONG} 제2조").first.click()
    page.get_by_role("dialog").get_by_role("button", name="제1조제1항제71호").click()
    expect(page.locator(".full-text")).to_contain_text("90층")


@pytest.mark.parametrize(
    ("question", "facts"),
    [("분쟁조정 제2003-7호", "날짜 표시 없음 · 기각"), ("분쟁조정 제2099-1호", "배상비율 60%")],
)
def test_a_copied_case_keeps_its_outcome_and_ratio(visit, server, question, facts):
    page = visit(server)
    ask(page, question)
    assert facts in copied(page, "근거와 함께 복사")


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("제1조제1항제71호", "아니 된다.\n…\n71. 𠮷 별관 71층"),
        ("제1조제1항제1호", "아니 된다.\n1. 𠮷 별관 1층"),
        ("제3조제3항", "받을 수 있다.\n…\n③ 임직원은"),
    ],
    ids=["a gap", "no gap", "an exception that stands first"],
)
def test_copied_passages_keep_their_order_and_show_their_gaps(visit, server, part, words):
    page = visit(server)
    ask(page, f"{LONG} {part}")
    assert words in copied(page, "근거와 함께 복사")


def test_a_link_to_an_item_opens_at_that_item_and_prints_the_whole(visit, server):
    page = visit(server)
    open_the_long_article(page)
    expect(page.locator("dialog mark")).to_have_text(ITEMS.split("\n")[70])
    expect(page.locator("dialog mark")).to_be_in_viewport(ratio=1)
    sheets = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf())]
    printed = "".join("".join(sheets).split())
    assert [printed.count(f"별관{n}층") for n in range(1, 91)] == [1] * 90
    assert "무엇을확인할까요" not in printed


def test_a_memos_citation_opens_at_the_item_cited(visit, server):
    page = visit(server, "check")
    page.fill("#memo", f"{LONG} 제1조제1항제80호 참고.")
    page.get_by_role("button", name="점검하기").click()
    page.locator(".cited").first.click()
    expect(page.locator("mark")).to_have_text(ITEMS.split("\n")[79])
    expect(page.locator("mark")).to_be_in_viewport()


def test_a_stale_citation_opens_at_its_words(visit, server):
    page = visit(server, "sources")
    page.locator("#stale").get_by_role("button", name=LONG).click()
    expect(page.locator("mark.main")).to_have_text("예시 투자자 보호법 제5조")
    expect(page.locator("mark.main")).to_be_in_viewport()


def test_a_provision_title_leaves_a_small_phones_screen_to_the_text(visit, server):
    page = visit(server, width=320)
    open_the_long_article(page)
    assert page.locator(".drawer-bar").bounding_box()["height"] < 100
    expect(page.get_by_role("button", name="닫기")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("dialog", name=f"{LONG} 제1조")).to_be_visible()


@pytest.mark.parametrize(("day", "cited"), [("1995-06-01", False), ("2004-01-01", True)])
def test_an_undated_decision_is_not_cited_before_its_year(visit, server, day, cited):
    page = visit(server)
    page.get_by_label("기준일").fill(day)
    ask(page, "전산장애로 인한 손해배상 청구 분쟁조정 사례가 있나요?")
    expect(page.locator(".verdict")).to_contain_text(day)
    assert ("제2003-7호" in page.locator(".result").text_content()) == cited


@pytest.mark.parametrize(("name", "rows"), [("예투법", 2), ("「예투법」 시행령", 1), ("금소법", 0)])
def test_sources_are_filtered_by_any_name_that_a_citation_may_use(visit, server, name, rows):
    page = visit(server, "sources")
    expect(page.locator("#source-list tbody tr").first).to_be_visible()
    page.fill("#source-filter", name)
    expect(page.locator("#source-list tbody tr:visible")).to_have_count(rows)
