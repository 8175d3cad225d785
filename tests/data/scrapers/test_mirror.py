from data.law.text import squeeze
from data.scrapers.manifest import read_manifest
from tests.support.hwp_files import hwp3
from tests.support.shared import SHARED, needs_shared
from tests.support.sites import documents_of, mirror_law, only_failure

MORE = SHARED / "more"


@needs_shared
def test_the_default_manifest_lists_every_law_of_the_corpus():
    manifest = read_manifest(None)
    listed = {squeeze(entry.name) for entry in (*manifest.laws, *manifest.notices)}
    assert listed >= {squeeze(f.name.split("_")[0]) for f in (SHARED / "corpus/laws").iterdir()}
    assert listed >= {
        squeeze(folder.name) for folder in (*MORE.glob("laws/*"), *MORE.glob("gosi/*"))
    }


@needs_shared
def test_every_default_judgment_is_asked_for_where_the_mirror_files_it(web):
    for file in (SHARED / "corpus/cases/courts").rglob("*.md"):
        text = file.read_text("utf-8")
        front = dict(line.partition(": ")[::2] for line in text.split("---\n")[1].splitlines())
        name = f"{front['법원명']}_{front['선고일자']}_{front['사건번호']}.md"
        web.pages[f"/precedent-kr/main/{front['사건종류']}/{front['법원등급']}/{name}"] = text
    fetched = {path.stem for path, _ in web.fetch(None).inputs}
    assert fetched == {judgment.number for judgment in read_manifest(None).judgments}
    assert {"2016다35352", "2015다69853", "2013다217498", "2018도4413", "2013나2021183"} <= fetched


@needs_shared
def test_a_real_statute_and_a_real_notice(web):
    decree = next((SHARED / "formats/mirror").glob("*법률시행령_*"))
    notice = next((SHARED / "corpus/laws").glob("금융회사지배구조감독규정*"))
    web.pages = {
        "/legalize-kr/main/kr/금융소비자보호에관한법률/시행령.md": decree.read_bytes(),
        "/admrule-kr/main/국무총리/금융위원회/고시/금융회사 지배구조 감독규정/본문.md": (
            notice.read_bytes()
        ),
        "/LSW/flDownload.do": hwp3("기준", "1. 예시"),
    }
    harvest = web.fetch(
        'laws = [{ name = "금융소비자 보호에 관한 법률 시행령" }]\n'
        'notices = [{ name = "금융회사 지배구조 감독규정" }]'
    )
    documents = documents_of(harvest)
    assert {each.source.authority for each in documents if not each.is_annex} == {
        "decree",
        "notice",
    }
    assert [each.provisions[0].citation_id for each in documents[2:4]] == ["별표1", "별표2"]


def test_a_judgment_known_only_by_id_needs_the_key(web):
    assert "JUNBEOP_DRF_KEY" in only_failure(web.fetch("judgments = [{ id = 7 }]"))


def test_the_annexes_that_a_text_only_links_to_are_fetched_from_the_ministry(web):
    listed = "".join(
        f"\n- 별표번호: '0012'\n  별표가지번호: '02'\n  별표구분: {kind}\n  제목: {title}"
        f"\n  파일링크: https://elsewhere.invalid/LSW/flDownload.do?flSeq={seq}"
        for seq, (kind, title) in enumerate(
            [("별표", "보존"), ("서식", "신청서"), ("별표", "삭제")]
        )
    )
    law = mirror_law().replace("\n---", f"\n첨부파일:{listed}\n---")
    web.pages["/legalize-kr/main/kr/별빛법/법률.md"] = law
    web.pages["/LSW/flDownload.do"] = hwp3("■ 별빛법 [별표 12의2]", "보존", "1. 주문기록: 10년")
    _, annex = documents_of(web.fetch('laws = [{ name = "별빛법" }]'))
    assert [each.evidence_id for each in annex.provisions] == ["별빛법||별표12의2"]
    assert [request.params for request in web.asked("/LSW/flDownload.do")] == [{"flSeq": "0"}]
