from datetime import date

import pytest

from data.korean.dates import today
from data.parse.documents import Hints, parse_file
from tests.support.hwp_files import hwp3
from tests.support.shared import SHARED, needs_shared
from tests.support.sites import Reply, documents_of, only_failure

TREE = "/service/law/lawCurrentPartTree.do"
VIEWER = "/service/law/lawFullScreen.do"
TEXT = "/service/law/lawFullScreenContent.do"
NAME = "금융투자회사의 별빛(Star) 표준준칙"
MANIFEST = 'kofia = ["별빛(Star) 표준준칙"]'


def node(seq, name, folder=0, form=1):
    arguments = [seq, folder, name, 0, "null", 1, 9, 1, 0, form, 800, "http://"]
    quoted = ", ".join(f"'{argument}'" for argument in arguments)
    return f'new WebFXTreeItem("{name}", "javascript:gotoLawList({quoted})");'


def rule_page(heads, name=NAME):
    articles = "".join(
        f'<div class="JO" id="{number}"><div class="article"><table><tr><td>&nbsp;{head}</td>'
        '<td><a href="/print"><img alt="인쇄"></a></td></tr></table></div>'
        '<div class="hang"><table><tr><td>① </td><td><span>임직원은 별빛을 설명한다.</span></td>'
        "</tr></table></div></div><script>autoLink('별빛법')</script>"
        for number, head in enumerate(heads)
    )
    body = f'<div id="lawcontent"><div class="lawname">{name}</div>{articles}</div>'
    return f'<html><head><meta charset="utf-8"></head><body>{body}</body></html>'


@pytest.fixture
def kofia(web):
    nodes = [node(3, "모범규준", folder=1), node(8, f"{NAME} 시행세칙"), node(9, NAME)]
    nodes += [node(10, "달빛 약관", form=2), node(11, "바깥 규정", form=3)]
    web.pages = {
        TREE: f"<html><script>{''.join(nodes)}</script></html>",
        VIEWER: '<select id="p_sel"><option value="700">2020-01-02</option>'
        '<option value="901" selected="selected">2024.05.06</option></select>',
        TEXT: rule_page(["제1조(목적)", "제2조(설명)"]),
        "/common/error.html": "<html>페이지를 찾을 수 없습니다</html>",
    }
    return web


@pytest.mark.parametrize(
    ("heads", "ids"),
    [
        (["제1조(목적)", "제2조(설명)"], ["제1조", "제2조"]),
        (["제1-1조(목적)", "제2-5조의2(설명)"], ["제1-1조", "제2-5조의2"]),
        (["1. 목적", "2. 설명", "3. 보관"], ["1", "2", "3"]),
    ],
)
def test_the_current_edition_is_found_and_parses(kofia, heads, ids):
    kofia.pages[TEXT] = rule_page(heads)
    (document,) = documents_of(kofia.fetch(MANIFEST))
    (edition,) = document.source.editions
    assert kofia.asked(TEXT)[0].params == {"seq": "9", "historySeq": "901"}
    assert [provision.citation_id for provision in document.provisions] == ids
    assert (document.source.name, document.source.authority) == (NAME, "association_model")
    assert (edition.promulgated, edition.confirmed) == (date(2024, 5, 6), today())
    assert edition.url.startswith("https://law.kofia.or.kr/")


def test_a_rule_published_as_a_file(kofia):
    kofia.pages["/download.do"] = hwp3("달빛 약관", "제1조(목적) 달빛을 정한다.")
    (document,) = documents_of(kofia.fetch('kofia = ["달빛 약관"]'))
    assert document.provisions[0].evidence_id == "달빛약관||제1조"


@pytest.mark.parametrize(
    ("name", "cause"), [("별빛 표준", f"nearest: {NAME}"), ("바깥 규정", "another site")]
)
def test_a_rule_that_cannot_be_had(kofia, name, cause):
    assert cause in only_failure(kofia.fetch(f'kofia = ["{name}"]'))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=307, headers={"Location": "/common/error.html"}), "error page"),
        (rule_page([]), "not understood"),
        (rule_page(["제1조(목적)"])[:-30], "cut short"),
        (rule_page(["제1조(목적)"], "다른 규정"), "another rule"),
    ],
)
def test_a_wrong_page_is_not_stored(kofia, reply, cause):
    kofia.pages[TEXT] = reply
    harvest = kofia.fetch(MANIFEST)
    assert cause in only_failure(harvest)
    assert harvest.inputs == []


def with_tail(page):
    notes = '<a name="1)1">1) 달빛에도 적용</a><br><a>2) 제1조는 낮에만 적용</a><br><a>3) 부록</a>'
    files = "".join(
        f'<div class="article"><a href="/download.do?gubun=102&seq={seq}">{seq}. {name}</a></div>'
        for seq, name in enumerate(
            ["별표1 별빛의 한도.hwp", "별지제2호 확인서.hwp", "집계표.xls"], 1
        )
    )
    tail = f'<div class="article">[주석]</div><div>{notes}</div>'
    tail += f'<div class="article">[별표/서식 파일]</div>{files}'
    page = page.replace("제2조(설명)", '제2조(설명)<a name="base_1)1"><sup>1)</sup></a>')
    return page.replace("</div></body>", f"{tail}</div></body>")


def test_notes_go_to_their_articles_and_files_become_annexes(kofia):
    kofia.pages[TEXT] = with_tail(rule_page(["제1조(목적)", "제2조(설명)", "제3조(보칙)"]))
    kofia.pages["/download.do"] = lambda params: hwp3("구분", f"한도는 {params['seq']}억원이다.")
    documents = documents_of(kofia.fetch(MANIFEST))
    texts = {each.citation_id: each.text for d in documents for each in d.provisions}
    assert {document.source.name for document in documents} == {NAME}
    assert list(texts) == ["제1조", "제2조", "제3조", "주석", "별표1", "별지2"]
    assert "낮에만" in texts["제1조"]
    assert "달빛에도" in texts["제2조"]
    assert texts["제3조"].endswith("설명한다.")
    assert texts["별표1"].endswith("1억원이다.")
    kofia.fetch(MANIFEST, refresh=True)
    assert len(kofia.asked("/download.do")) == 2  # the edition is the same


def test_every_current_rule(kofia):
    names = {"8": f"{NAME} 시행세칙", "9": NAME}
    kofia.pages[TEXT] = lambda params: rule_page(["제1조(목적)"], names[params["seq"]])
    kofia.pages["/download.do"] = hwp3("달빛 약관", "제1조(목적) 달빛을 정한다.")
    harvest = kofia.fetch('kofia = "all"')
    assert [each.source.name for each in documents_of(harvest)] == [*names.values(), "달빛 약관"]
    assert [remark.file for remark in harvest.remarks] == ["바깥 규정"]


@needs_shared
def test_the_last_article_of_a_real_page_is_only_itself():
    page = (SHARED / "formats/pages/kofia_149_428_excerpt.html").read_bytes()
    *_, last, notes = parse_file(page, "page.html", Hints())[0].provisions
    assert last.text.endswith("지속적으로 점검하여야 한다.")
    assert notes.text.endswith("금융투자회사에 대하여 적용")
