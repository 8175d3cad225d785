from datetime import date

import pytest

from data.korean.dates import today
from tests.support.hwp_files import hwp3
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
        (rule_page([]), "error page"),
        (rule_page(["제1조(목적)"])[:-30], "cut short"),
        (rule_page(["제1조(목적)"], "다른 규정"), "another rule"),
    ],
)
def test_a_wrong_page_is_not_stored(kofia, reply, cause):
    kofia.pages[TEXT] = reply
    harvest = kofia.fetch(MANIFEST)
    assert cause in only_failure(harvest)
    assert harvest.inputs == []
