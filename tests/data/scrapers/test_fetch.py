import gzip
import time
from contextlib import closing
from datetime import date

import pytest

from data.errors import FetchError
from data.korean.dates import today
from data.scrapers import mirror
from data.scrapers.fetch import probe
from tests.support.portal import portal, reply
from tests.support.sites import FakeSites, Reply, documents_of, mirror_law, only_failure

LAW = 'laws = [{ name = "별빛법" }]'
PATH = "/legalize-kr/main/kr/별빛법/법률.md"


def test_a_cached_original_costs_no_request_and_keeps_its_day(web, monkeypatch):
    web.pages[PATH] = mirror_law()
    with monkeypatch.context() as patch:
        patch.setattr(mirror, "today", lambda: date(2024, 1, 2))
        first = web.fetch(LAW)
    web.requests.clear()
    assert web.fetch(LAW) == first
    assert web.requests == []
    assert documents_of(first)[0].source.editions[0].confirmed == date(2024, 1, 2)

    web.pages[PATH] = mirror_law(words="달빛도 지킨다.")
    (document,) = documents_of(web.fetch(LAW, refresh=True))
    assert "달빛" in document.provisions[0].text
    assert document.source.editions[0].confirmed == today()


@pytest.mark.parametrize(
    "bad",
    [
        "<html>접근이 차단되었습니다</html>",
        "",
        mirror_law("달빛법"),
        Reply(status=500),
        Reply(mirror_law()[:-9], headers={"Content-Length": 9999}),
    ],
    ids=["block page", "empty", "another law", "500", "cut short"],
)
def test_a_bad_reply_never_replaces_a_good_copy(web, bad):
    web.pages[PATH] = mirror_law()
    good = web.fetch(LAW).inputs
    web.pages[PATH] = bad
    refreshed = web.fetch(LAW, refresh=True)
    assert "the cached copy is used" in only_failure(refreshed)
    assert refreshed.inputs == good == web.fetch(LAW).inputs
    assert good[0].path.read_text("utf-8") == mirror_law()


def test_a_damaged_cache_file_is_fetched_again(web):
    web.pages[PATH] = mirror_law()
    web.fetch(LAW).inputs[0].path.write_text("---")
    assert documents_of(web.fetch(LAW))[0].source.name == "별빛법"


def test_passing_trouble_is_retried(web):
    web.pages[PATH] = [Reply(status=503), Reply(status=429), mirror_law()]
    assert len(documents_of(web.fetch(LAW))) == 1


def test_a_site_that_keeps_failing_is_given_up(web):
    names = [f"제{number}법" for number in range(10)]
    web.pages = {PATH.replace("별빛법", name): Reply(status=503) for name in names}
    harvest = web.fetch("".join(f'[[laws]]\nname = "{name}"\n' for name in names))
    assert len(web.requests) == 1 + 3 * 4
    assert harvest.failures[-1].file.endswith("and 5 more")


def test_one_missing_source_does_not_stop_the_rest(web):
    web.pages[PATH] = mirror_law()
    harvest = web.fetch('laws = [{ name = "달빛법 시행령" }, { name = "별빛법" }]')
    assert "kr/달빛법/시행령.md" in only_failure(harvest)
    assert len(harvest.inputs) == 1


def test_requests_are_spaced(web):
    web.pages[PATH] = [Reply(status=307, headers={"Location": "/moved"})]
    web.pages["/moved"] = mirror_law()
    started = time.monotonic()
    web.fetch(LAW, interval=0.1)
    assert len(web.requests) == 3
    assert web.requests[-1].at - started >= 0.19  # a lower bound, which no slow machine breaks


def test_robots_txt_is_obeyed(web):
    web.pages = {"/robots.txt": "User-agent: *\nDisallow: /legalize-kr/", PATH: mirror_law()}
    assert "robots.txt" in only_failure(web.fetch(LAW))
    assert web.asked(PATH) == []


def test_a_redirect_to_another_site_is_not_followed(web, tmp_path):
    with closing(FakeSites(tmp_path)) as elsewhere:
        web.pages[PATH] = Reply(status=302, headers={"Location": f"{elsewhere.url}/x"})
        assert "redirects to" in only_failure(web.fetch(LAW))
        assert elsewhere.requests == []


@pytest.mark.parametrize(
    "reply",
    [Reply(bytes(5000)), Reply(gzip.compress(bytes(5000)), headers={"Content-Encoding": "gzip"})],
    ids=["plain", "compressed"],
)
def test_a_download_has_a_size_limit(web, reply):
    web.pages[PATH] = reply
    assert "larger than" in only_failure(web.fetch(LAW, max_bytes=4000))


def test_with_no_network_each_site_fails_once_and_names_the_alternatives(web):
    web.close()
    harvest = web.fetch(None)
    assert harvest.inputs == []
    assert len(harvest.failures) == 4
    assert all("junbeop ingest PATH" in note.text for note in harvest.failures)
    assert "JUNBEOP_DRF_KEY" in harvest.remarks[0].text


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ('law = [{ name = "별빛법" }]', "unknown field `law`"),
        ("judgments = [{ decided = 2020-01-02 }]", "needs a `number` or an `id`"),
        ("laws = [", "manifest"),
    ],
)
def test_a_wrong_manifest_is_explained(web, manifest, cause):
    with pytest.raises(FetchError, match=cause):
        web.fetch(manifest)


def test_an_unusable_cache_is_explained(web):
    (web.folder / "cache").write_text("a file")
    with pytest.raises(FetchError, match="Cannot use the cache"):
        web.fetch(LAW)


def test_a_probe_tells_unreachable_from_not_understood_in_three_requests_a_site(web):
    web.pages = portal([reply()]) | {
        "/legalize-kr/main/kr/금융소비자보호에관한법률/법률.md": mirror_law(),
        "/service/law/lawCurrentPartTree.do": "<html>새 목록</html>",
        "/fss/bbs/B0000390/list.do": Reply(status=503),
    }
    results = probe(web.folder, drf_key=None, sites=web.sites())
    assert [(each.site, each.reachable, each.understood) for each in results] == [
        ("KOFIA", True, False),
        ("the mirror", True, True),
        ("금감원", True, False),
        ("금융위", True, True),
    ]
    assert len(web.requests) == 2 + 2 + 2 + 3
    web.close()
    assert not any(each.reachable for each in probe(web.folder, drf_key="k", sites=web.sites()))
