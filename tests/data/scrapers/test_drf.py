import logging
from datetime import date

import pytest

from data.korean.dates import today
from data.scrapers.drf_editions import Promulgation, needed_from
from tests.support.shared import SHARED, needs_shared
from tests.support.sites import KEY, Reply, documents_of, only_failure

SEARCH, SERVICE = "/DRF/lawSearch.do", "/DRF/lawService.do"
LAW = 'laws = [{ name = "별빛법" }]'
# 법령일련번호: 공포일자, 시행일자
EDITIONS = {
    "1": ("20100101", "20100101"),
    "2": ("20150101", "20150601"),
    "3": ("20200101", "20200601"),
    "4": ("20240101", "20990101"),
}


def elements(fields):
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in fields.items())


def listing(root, tag, rows, params):
    """Pages of 30, whatever is asked for."""
    page = rows[(int(params["page"]) - 1) * 30 :][:30]
    body = "".join(f"<{tag}>{elements(row)}</{tag}>" for row in page)
    return f"<{root}><totalCnt>{len(rows)}</totalCnt>{body}</{root}>"


def law_row(serial, name="별빛법", law_id="007"):
    promulgated, effective = EDITIONS[serial]
    link = f"/DRF/lawService.do?OC={KEY}&amp;MST={serial}"
    fields = {"법령일련번호": serial, "법령명한글": name, "법령ID": law_id, "법령상세링크": link}
    return {**fields, "공포일자": promulgated, "공포번호": serial, "시행일자": effective}


def law_list(params):
    if "LID" in params:
        return listing("LawSearch", "law", [law_row(serial) for serial in "4321"], params)
    others = [law_row("1", f"가{number}별빛법", f"9{number}") for number in range(33)]
    return listing("LawSearch", "law", [*others, law_row("3")], params)


def law_text(params, name="별빛법"):
    promulgated, effective = EDITIONS[serial := params["MST"]]
    facts = {"법령명_한글": name, "법종구분": "법률", "공포번호": serial}
    facts |= {"공포일자": promulgated, "시행일자": effective, "링크": f"/x?OC={KEY}&amp;a=1"}
    article = {"조문번호": 1, "조문여부": "조문", "조문내용": f"제1조(목적) 제{serial}판이다."}
    return (
        f"<법령><기본정보>{elements(facts)}</기본정보>"
        f"<조문><조문단위>{elements(article)}</조문단위></조문></법령>"
    )


def case_text(params):
    fields = {"판례정보일련번호": params["ID"], "사건번호": f"2099다{params['ID']}"}
    return f"<PrecService>{elements(fields)}<판결요지>무효이다.</판결요지></PrecService>"


@pytest.fixture
def drf(web):
    web.pages = {SEARCH: law_list, SERVICE: law_text}
    return web


def editions_of(harvest):
    return [document.source.editions[0] for document in documents_of(harvest)]


def test_the_exact_name_is_found_on_a_later_page_with_its_pending_version(drf):
    current, pending = editions_of(drf.fetch(LAW, key=KEY))
    assert (current.serial, current.confirmed) == ("3", today())
    assert (pending.serial, pending.effective, pending.confirmed) == ("4", date(2099, 1, 1), None)
    assert drf.requests[-1].headers["Referer"] == "https://www.law.go.kr/"


def test_past_versions_add_only_their_own_requests(drf):
    drf.fetch(LAW, key=KEY)
    drf.requests.clear()
    editions = editions_of(drf.fetch('laws = [{ name = "별빛법", since = 2016-01-01 }]', key=KEY))
    assert [(e.serial, bool(e.confirmed)) for e in editions] == [("2", 0), ("3", 1), ("4", 0)]
    assert [request.params.get("MST") for request in drf.requests] == [None, "2"]


def test_an_old_amendment_that_starts_late_does_not_hide_a_newer_one():
    def row(serial, promulgated, effective):
        return Promulgation(serial, "", date(promulgated, 1, 1), serial, date(effective, 1, 1))

    rows = [row("1", 2010, 2010), row("2", 2020, 2024), row("3", 2021, 2021)]
    assert [text.serial for text in needed_from(rows, date(2025, 1, 1))] == ["3"]
    assert [text.serial for text in needed_from(rows, date(2022, 1, 1))] == ["1", "2", "3"]


def test_a_name_that_only_resembles_one_is_an_error(drf):
    assert "exactly that name" in only_failure(drf.fetch('laws = [{ name = "빛법" }]', key=KEY))


def test_the_key_is_in_no_log_link_or_stored_file(drf, caplog):
    caplog.set_level(logging.DEBUG)
    moved = Reply(status=302, headers={"Location": f"{SERVICE}?OC={KEY}&MST=3"})
    drf.pages[SERVICE] = [moved, law_text, Reply(status=500)]
    harvest = drf.fetch(LAW, key=KEY)
    stored = [file.read_text("utf-8") for file in drf.folder.rglob("*.*") if file.is_file()]
    assert drf.requests[-1].params["OC"] == KEY
    assert "OC=***" in caplog.text
    assert len(harvest.inputs) == len(harvest.failures) == 1
    assert KEY not in "".join([caplog.text, repr(harvest), *stored])


REJECTED = (
    f"<Response><result>사용자 정보 검증에 실패하였습니다.</result><msg>{KEY}</msg></Response>"
)


@pytest.mark.parametrize(
    ("reply", "remedy"),
    [
        (REJECTED, "public IP is registered"),
        ("<html>미신청된 목록/본문에 대한 접근입니다.</html>", "not enrolled"),
        ("<html><script>location.assign('/x')</script></html>", "bot challenge"),
        ("<Law>일치하는 법령이 없습니다.</Law>", "no XML for this id"),
        ("", "maintenance"),
        ("<법령><기본정보>", "malformed"),
        (lambda params: law_text({"MST": "1"}), "another document"),
        (lambda params: law_text(params, "달빛법"), "another document"),
    ],
)
def test_an_error_that_arrives_as_200_is_explained_and_replaces_nothing(drf, reply, remedy):
    good = drf.fetch(LAW, key=KEY).inputs
    drf.pages[SERVICE] = reply
    harvest = drf.fetch(LAW, key=KEY, refresh=True)
    assert harvest.failures
    assert all(remedy in note.text and KEY not in note.text for note in harvest.failures)
    assert harvest.inputs == good


def test_a_rejected_key_is_tried_once_and_the_mirror_is_offered(drf):
    drf.pages[SEARCH] = REJECTED
    harvest = drf.fetch('laws = [{ name = "별빛법" }, { name = "달빛법" }]', key=KEY)
    assert "mirror" in only_failure(harvest)
    assert len(drf.asked(SEARCH)) == 1


def test_a_404_is_retried(drf):
    drf.pages[SERVICE] = [Reply(status=404), Reply(status=404), law_text]
    assert len(editions_of(drf.fetch(LAW, key=KEY))) == 2


def test_a_list_that_repeats_its_first_page_is_an_error(drf):
    drf.pages[SEARCH] = lambda params: law_list({**params, "page": 1})
    assert "ended after 30 of 34" in only_failure(drf.fetch(LAW, key=KEY))


@pytest.mark.parametrize(
    ("manifest", "count"),
    [
        ('judgment_searches = [{ query = "임의매매" }]', 35),
        ('judgment_searches = [{ query = "임의매매", limit = 3 }]', 3),
        ('judgments = [{ number = "2099다3" }, { id = 3 }, { id = 99 }]', 2),
    ],
)
def test_judgments_by_keyword_number_and_id(drf, manifest, count):
    rows = [{"판례일련번호": 50, "사건번호": "세무", "데이터출처명": "국세법령정보시스템"}]
    rows += [{"판례일련번호": number, "사건번호": f"2099다{number}"} for number in range(1, 36)]
    drf.pages = {SEARCH: lambda p: listing("PrecSearch", "prec", rows, p), SERVICE: case_text}
    ids = [doc.provisions[0].citation_id for doc in documents_of(drf.fetch(manifest, key=KEY))]
    assert len(ids) == len(drf.asked(SERVICE)) == count
    assert "2099다3" in ids


def recorded(name):
    return (SHARED / "formats/drf" / name).read_text("utf-8")


def whole(name, total, shown):
    """A recorded first page, as if it were the only one."""
    return recorded(name).replace(f"<totalCnt>{total}<", f"<totalCnt>{shown}<")


@needs_shared
@pytest.mark.parametrize(
    ("manifest", "search", "service", "source"),
    [
        (
            'laws = [{ name = "주택임대차보호법" }]',
            ("law_search_b.xml", 2, 1),
            "주택임대차보호법_시행20260102.xml",
            "주택임대차보호법",
        ),
        (
            'notices = [{ name = "국세상담센터 기본운영규정" }]',
            ("admrul_search_a.xml", 55, 5),
            "admrul_detail_a.xml",
            "국세상담센터기본운영규정",
        ),
        (
            'judgment_searches = [{ query = "임대차 보증금 반환", limit = 1 }]',
            ("prec_search_b.xml", 67, 67),
            "prec_one_b.xml",
            "법원판례",
        ),
    ],
)
def test_recorded_replies(web, manifest, search, service, source):
    web.pages = {SEARCH: whole(*search), SERVICE: recorded(service)}
    (document,) = documents_of(web.fetch(manifest, key=KEY))
    assert document.source.key == source
    assert document.provisions
