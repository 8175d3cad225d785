import pytest

from tests.support.portal import FOLDER, MANIFEST, portal, reply
from tests.support.sites import documents_of, only_failure

LIST, DETAIL = f"{FOLDER}selectReplyCaseLawreqList.do", f"{FOLDER}LawreqDetail.do"
MARKETS = 'fsc = [{ name = "법령해석", fields = ["자본시장"]%s }]'


def ids(harvest):
    return [document.provisions[0].evidence_id for document in documents_of(harvest)]


def test_both_kinds_arrive_with_number_date_and_official_link(web):
    web.pages = portal([reply("290001"), reply("290002", 구분="비조치의견서")])
    harvest = web.fetch(MANIFEST)
    assert ids(harvest) == ["금융위원회법령해석||290001", "금융위원회비조치의견서||290002"]
    case = documents_of(harvest)[1].provisions[0]
    assert str(case.case.decided) == "2021-05-06"
    assert case.url.startswith("https://better.fsc.go.kr/")
    assert case.url.endswith("opinionIdx=1")


def test_only_the_wanted_fields_of_every_page_are_fetched_newest_first(web):
    rows = [reply(f"290{n:03}", 분야="보험" if n % 100 else "자본시장") for n in range(205)]
    web.pages = portal(rows)
    assert [i[-6:] for i in ids(web.fetch(MARKETS % ""))] == ["290200", "290100", "290000"]
    assert len(web.asked(DETAIL)) == 3


def test_a_run_out_of_time_says_so_and_the_next_goes_on(web):
    web.pages = portal([reply("290001"), reply("290002")])
    first = web.fetch(MARKETS % ", minutes = 0")
    assert (len(first.inputs), first.failures) == (1, [])
    assert "next `junbeop ingest`" in first.remarks[0].text
    assert len(web.fetch(MARKETS % ", minutes = 0").inputs) == 2
    assert len(web.asked(DETAIL)) == 2


def test_a_refresh_fetches_only_what_is_new_or_withdrawn(web):
    web.pages = portal([reply("290001"), reply("290002")])
    web.fetch(MARKETS % "")
    web.requests.clear()
    web.pages = portal([reply("290001"), reply("290002", 처리구분="철회"), reply("290003")])
    documents = documents_of(web.fetch(MARKETS % "", refresh=True))
    assert [each.provisions[0].case.outcome for each in documents] == [None, "무효", None]
    assert [request.params["lawreqIdx"] for request in web.asked(DETAIL)] == ["2", "1"]


@pytest.mark.parametrize(
    ("path", "page", "cause"),
    [
        (LIST, '{"recordsTotal": 1, "data": [{"id": 1}]}', "not understood"),
        (LIST, '{"recordsTotal": 500, "data": []}', "0 of 500"),
        (DETAIL, "<html><dl><dt>답변</dt><dd>새 모양</dd></dl></html>", "not understood"),
        (DETAIL, "<html>시스템 점검 중</html>", "error page"),
    ],
)
def test_what_goes_wrong_is_named(web, path, page, cause):
    web.pages = portal([reply()]) | {path: page}
    assert cause in only_failure(web.fetch(MARKETS % ""))
