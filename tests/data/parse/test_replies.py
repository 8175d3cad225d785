"""금융위's replies: whose words are whose, what they interpret, and whether they still hold."""

from datetime import date

import pytest
from msgspec.structs import replace

from data.cases.docket import settle
from data.citations.citer import Citer
from data.errors import UnreadableFileError
from data.law.library import Library
from data.law.provision import Role
from data.law.source import Edition
from data.parse.documents import Hints, parse_file
from data.references.linker import Linker
from data.versions.standing import standing
from data.versions.timeline import timeline
from tests.support.cases import role_of
from tests.support.editions import edition
from tests.support.portal import reply, reply_page
from tests.support.shared import SHARED, needs_shared
from workflow.lookup.provisions import show_provision

DAY = date(2026, 1, 1)
REPLY = "금융위원회법령해석||290001"


def parsed(filename="290001.html", hints=None, encoding="utf-8", **fields):
    page = reply_page(reply(**fields)).encode(encoding)
    (document,) = parse_file(page, filename, hints or Hints())
    return document


def library_with(document, article):
    law, articles = timeline([edition("2024-01-01", "2024-01-01", {"제1조": article})])
    source, cases = settle([document])
    library = Library.in_memory([law, source], [*articles, *cases])
    linker = Linker(library)
    return library.with_entries(
        [replace(e, references=tuple(linker.references(library.load(e)))) for e in library.entries]
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_the_askers_words_are_argument_and_the_answer_keeps_its_proviso(encoding):
    case = parsed(encoding=encoding).provisions[0]
    assert role_of(case, "언제나 허용") is Role.ARGUMENT
    (answer,) = case.clauses[1].children
    assert answer.role is Role.HOLDING
    assert case.text[answer.start : answer.end].endswith("밤에는 할 수 없습니다.")


def test_an_answer_that_only_points_and_the_small_print_are_not_holdings():
    reasons = "이중인증으로 볼 수 있습니다.\n※ 비조치의견서의 효력\n1. 조치를 취하지 않습니다."
    case = parsed(회답="아래 내용을 참고하시기 바랍니다.", 이유=reasons).provisions[0]
    roles = [role_of(case, words) for words in ("아래 내용", "이중인증", "취하지 않습니다")]
    assert roles == [Role.FORMALITY, Role.REASONING, Role.FORMALITY]


def test_a_saved_page_with_no_number_gives_way_to_the_fetched_copy():
    saved = parsed("page.html")
    fetched = parsed("page.html", Hints(edition=Edition(number="290001")))
    assert saved.provisions[0].citation_id == "게시번호7"
    assert [case.evidence_id for case in settle([fetched, saved])[1]] == [REPLY]


def test_a_page_that_awaits_its_answer_is_refused():
    with pytest.raises(UnreadableFileError, match="no 회답"):
        parsed(회답="")


def test_a_provision_lists_its_replies_and_a_reply_is_found_by_number():
    citer = Citer(library_with(parsed(), "① 낮.\n② 밤."))
    (link,) = show_provision(citer, "예시법 제1조", DAY).referenced_by
    assert (link.evidence_id, link.relation) == (REPLY, "interprets")
    assert citer.locate("법령해석 290001", DAY) == REPLY


@pytest.mark.parametrize(
    ("article", "fields", "warning"),
    [
        ("① 낮.\n② 밤. <개정 2023.2.3>", {}, "개정되었습니다: 예시법 제1조(2023-02-03)"),
        ("① 낮.\n② 밤. <개정 2020.2.3>", {}, None),
        ("① 낮. <개정 2023.2.3>\n② 밤.", {"질의요지": "밤에도 되는지"}, None),
        ("삭제 <2023.2.3>", {}, "삭제되었습니다"),
        ("① 낮.", {"회답": "답변유형 : 비조치(무효) 알려드립니다."}, "효력이 없습니다"),
        ("① 낮.", {"회답": "그 약정은 무효이고 효력이 없습니다."}, None),
        ("① 낮.", {"회신일": ""}, "회신일을 알 수 없어"),
    ],
    ids=["amended", "before", "another 항", "deleted", "void", "about voidness", "undated"],
)
def test_warnings(article, fields, warning):
    notices = standing(library_with(parsed(**fields), article), REPLY, DAY).notices
    assert [warning in notice for notice in notices] == ([True] if warning else [])


@needs_shared
def test_the_portals_own_pages():
    files = (SHARED / "more/replies/pages").iterdir()
    cases = [parse_file(file.read_bytes(), file.name, Hints())[0].provisions[0] for file in files]
    assert {(case.evidence_id, str(case.case.decided), case.case.outcome) for case in cases} == {
        ("금융위원회법령해석||230378", "2025-03-26", None),
        ("금융위원회비조치의견서||게시번호2253", "2025-02-26", None),
        ("금융위원회비조치의견서||게시번호892", "2016-07-08", "무효"),
    }
