from datetime import date

from data.citations.citer import Citer
from data.law.source import Authority, Lane
from data.versions.standing import standing
from tests.support.sample_library import SAMPLE, sample_documents, sample_library

DAY = date(2026, 12, 1)


def test_it_covers_every_lane_and_rank():
    sources = sample_library().sources.values()
    assert {source.lane for source in sources} == set(Lane)
    assert {source.authority for source in sources} == {
        Authority.STATUTE,
        Authority.DECREE,
        Authority.NOTICE,
        Authority.FIRM_RULE,
        Authority.COURT,
        Authority.MEDIATION,
    }
    assert [remark for document in sample_documents() for remark in document.remarks] == []


def test_every_file_says_that_it_is_fictional_and_nothing_links_to_a_site():
    assert all("지어낸 가공의" in path.read_text("utf-8") for path in SAMPLE.glob("*/*"))
    library = sample_library()
    assert {standing(library, entry.evidence_id, DAY).url for entry in library.entries} == {None}


def test_its_citations_resolve_except_those_to_the_deleted_article():
    library = sample_library()
    citer = Citer(library)
    provisions = filter(None, (library.in_force(e.evidence_id, DAY) for e in library.entries))
    faults = {
        (cited.evidence_id or cited.text, cited.status)
        for provision in provisions
        for cited in citer.cite(provision.text, DAY, within=provision)
        if cited.status != "valid"
    }
    assert faults == {("예시투자자보호법||제5조", "deleted")}
