import re
from pathlib import Path

import pytest

from data.law.provision import Role
from tests.support.cases import decision, role_of
from tests.support.hwp_files import hwp3
from tests.support.shared import SHARED, needs_shared
from tests.support.sites import Reply, documents_of, only_failure

BOARD, FILE = "/fss/bbs/B0000390/", "/fss/cmmn/file/fileDown.do"
MANIFEST = 'fss = [{ name = "분쟁조정결정례" }]'
SECTORS = ["보험", "금융투자", "은행ㆍ중소서민", "보험", "금융투자"]


def board(params, id_name="nttId", total=5):
    """Two posts a page, and the last page again past the end."""
    page = min(int(params["pageIndex"]), 3)
    rows = "".join(
        f'<tr><td>{9 - n}</td><td>{sector}</td><td>기타</td><td><a href="view.do?{id_name}={n}">'
        f"임의매매 &lt;{n}&gt;</a></td></tr>"
        for n, sector in list(enumerate(SECTORS))[(page - 1) * 2 :][:2]
    )
    counter = f'<div class="count-total">전체 <em>{total}</em> 건</div>' if total else ""
    return f'{counter}<div class="bd-list"><table><tbody>{rows}</tbody></table></div>'


def post(params, name="결정문.hwp (파일크기: 3KB)"):
    links = "".join(
        f'<a href="{FILE}?atchFileId=f{params["nttId"]}&amp;fileSn={n}">{words}</a>'
        for n in (1, 2)
        for words in (name, "내려받기")
    )
    return f'<div class="bd-view"><div class="dbdata">붙임 참조</div>{links}</div>'


def attachment(params):
    return hwp3(*decision(f"제2030-{params['atchFileId'][1:]}{params['fileSn']}호").splitlines())


@pytest.fixture
def fss(web):
    web.pages = {f"{BOARD}list.do": board, f"{BOARD}view.do": post, FILE: attachment}
    return web


@pytest.mark.parametrize("total", [5, None])
def test_every_attachment_of_the_sector_on_every_page(fss, total):
    fss.pages[f"{BOARD}list.do"] = lambda params: board(params, total=total)
    harvest = fss.fetch(MANIFEST)
    numbers = [document.provisions[0].citation_id for document in documents_of(harvest)]
    assert numbers == ["제2030-11호", "제2030-12호", "제2030-41호", "제2030-42호"]
    assert harvest.inputs[0].path.name == "1_결정문.hwp"
    assert (
        harvest.inputs[0].hints.url == f"https://www.fss.or.kr{BOARD}view.do?nttId=1&menuNo=201193"
    )


def test_a_second_run_asks_only_for_what_failed(fss):
    fss.pages[FILE] = [attachment] * 3 + ["<html>오류</html>"]
    assert "error page" in only_failure(fss.fetch(MANIFEST))
    fss.pages[FILE] = attachment
    fss.requests.clear()
    assert len(documents_of(fss.fetch(MANIFEST))) == 4
    assert [request.path for request in fss.requests] == ["/robots.txt", FILE]


def test_a_file_name_cannot_leave_the_cache(fss):
    fss.pages[f"{BOARD}view.do"] = lambda params: post(params, "../" * 9 + "긴" * 300 + ".hwp")
    paths = [path.resolve() for path, _ in fss.fetch(MANIFEST).inputs]
    assert len(paths) == 4
    assert all(path.is_relative_to(fss.folder / "cache") and path.is_file() for path in paths)


def test_a_list_that_ends_early_is_reported(fss):
    fss.pages[f"{BOARD}list.do"] = lambda params: board(params, total=8)
    harvest = fss.fetch(MANIFEST)
    assert "5 of 8" in only_failure(harvest)
    assert len(harvest.inputs) == 4


def test_a_refusal_is_reported_and_not_pressed(fss):
    fss.pages[f"{BOARD}view.do"] = Reply(status=403)
    assert "refused us" in only_failure(fss.fetch(MANIFEST))
    assert len(fss.asked(f"{BOARD}view.do")) == 1


def test_a_case_whose_text_is_on_the_page(web):
    web.pages = {
        "/fss/job/fncCnflCase/list.do": lambda params: board(params, "caseSlno"),
        "/fss/job/fncCnflCase/view.do": '<div class="bd-view"><div class="n-dbdata">'
        "<p>▣ 민원내용</p><p>전액 배상을 요구함</p><p>▣ 쟁점</p><p>임의매매인지 여부</p>"
        "<p>▣ 처리결과</p><p>주문이 있었으므로 배상을 권고하기 어려움</p></div></div>",
    }
    case = documents_of(web.fetch('fss = [{ name = "분쟁조정사례" }]'))[0].provisions[0]
    assert (case.source, case.title) == ("금융감독원분쟁조정", "임의매매 <1>")
    assert role_of(case, "전액 배상") is Role.ARGUMENT
    assert role_of(case, "권고하기 어려움") is Role.REASONING


def redesigned_board(params):
    """Other classes, another order of columns, and a table of filters above."""
    rows = "".join(
        f'<tr><td><a href="/x/view.do?menuNo=1&amp;nttId={n}">총 90건의 매매</a></td>'
        f"<td>2030-01-02</td><td><span>{sector}</span></td></tr>"
        for n, sector in enumerate(SECTORS if params["pageIndex"] == "1" else [])
    )
    return (
        "<table><tr><th>제목</th><td><input></td></tr></table><table><thead><tr><th>제 목</th>"
        f"<th>등록일</th><th>권역</th></tr></thead><tbody>{rows}</tbody></table>"
    )


def test_rows_and_files_are_found_by_what_they_are(fss):
    link = f'<a href="{FILE}?atchFileId=f%s&amp;fileSn=1">다운로드</a>'
    fss.pages[f"{BOARD}list.do"] = redesigned_board
    fss.pages[f"{BOARD}view.do"] = lambda params: (
        f"<ul><li><span>결정문.hwp [3KB]</span>{link % params['nttId']}</li></ul>"
        f"<footer>{link % 99}</footer>"
    )
    harvest = fss.fetch(MANIFEST)
    assert len(documents_of(harvest)) == 2
    assert [path.name for path, _ in harvest.inputs] == ["1_결정문.hwp", "4_결정문.hwp"]


@needs_shared
def test_the_markup_of_2026(fss):
    pages = SHARED / "formats/pages"
    fss.pages[f"{BOARD}list.do"] = (pages / "fss_list_krds.html").read_bytes()
    fss.pages[f"{BOARD}view.do"] = (pages / "fss_view_krds_outline.html").read_bytes()
    harvest = fss.fetch(MANIFEST)
    assert ["행정지도의 명칭" in each.provisions[0].text for each in documents_of(harvest)] == [
        True
    ] * 2
    assert "no 권역" in harvest.remarks[0].text


@pytest.mark.parametrize("path", ["list.do", "view.do"])
def test_a_page_that_is_not_understood_is_kept_and_not_asked_for_again(fss, path):
    fss.pages[BOARD + path] = page = "<html><ul><li>분쟁조정 카드 목록</li></ul></html>"
    failure = only_failure(fss.fetch(MANIFEST))
    assert "not understood" in failure
    assert "try again" not in failure
    assert Path(re.search(r"send (\S+)", failure)[1]).read_text("utf-8") == page
    assert len(fss.asked(BOARD + path)) == (1 if path == "list.do" else 2)
