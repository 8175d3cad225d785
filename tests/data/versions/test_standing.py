from datetime import date
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from data.errors import NotFoundError
from data.versions.standing import standing
from data.versions.successors import repealed_acts
from tests.support.editions import edition, library_of
from tests.support.sample_library import sample_library

DAY = date(2026, 12, 1)

NOTICES = {
    "a deleted article": ("예시투자자보호법||제5조", ["2026-06-04 시행", "제6조의2"]),
    "a pending change": ("예시투자자보호법||제7조", ["2099-01-01", "‘7일’ → ‘14일’"]),
    "a case on a deleted article": ("법원판례||2099다1001", ["제5조", "삭제", "제6조의2"]),
    "a reversed judgment": ("법원판례||2099나2001", ["2099다1001", "파기"]),
    "a rule on a deleted article": ("예시증권투자권유준칙||제5조", ["인용한", "제6조의2"]),
}


@pytest.mark.parametrize(("evidence_id", "words"), NOTICES.values(), ids=NOTICES)
def test_notices(evidence_id, words):
    notice = standing(sample_library(), evidence_id, DAY).notices[0]
    assert [word for word in words if word not in notice] == []


QUIET = {
    "an article in force": ("예시투자자보호법||제8조", DAY),
    "a change not yet promulgated": ("예시투자자보호법||제7조", date(2026, 3, 2)),
    "a case before its article went": ("법원판례||2099다1001", date(2026, 6, 3)),
    "a judgment before its reversal": ("법원판례||2099나2001", date(2024, 5, 8)),
}


@pytest.mark.parametrize(("evidence_id", "day"), QUIET.values(), ids=QUIET)
def test_no_notice(evidence_id, day):
    assert standing(sample_library(), evidence_id, day).notices == []


def test_a_deleted_article_names_its_successor():
    found = standing(sample_library(), "예시투자자보호법||제5조", DAY)
    assert (found.status, found.successors) == ("deleted", ["예시투자자보호법||제6조의2"])


@pytest.mark.parametrize(
    ("evidence_id", "day"),
    [
        ("예시투자자보호법||제99조", DAY),
        ("예시투자자보호법||제6조의2", date(2026, 3, 2)),
        ("법원판례||2099다1001", date(2024, 5, 8)),
    ],
)
def test_not_found(evidence_id, day):
    with pytest.raises(NotFoundError):
        standing(sample_library(), evidence_id, day)


@pytest.mark.parametrize(
    ("confirmed", "day", "warned"),
    [
        (date(2020, 1, 1), date(2020, 6, 29), False),
        (date(2020, 1, 1), date(2020, 6, 30), True),
        (None, date(2011, 1, 1), False),
        (None, date(2013, 1, 1), True),
    ],
)
def test_an_old_confirmation_becomes_a_notice(confirmed, day, warned):
    document = edition("2010-01-01", "2010-01-01", {"제1조": "사흘."})
    editions = (replace(document.source.editions[0], confirmed=confirmed),)
    library = library_of(replace(document, source=replace(document.source, editions=editions)))
    found = standing(library, "예시법||제1조", day)
    assert bool(found.notices) == warned
    assert (f"{confirmed} 현행 확인" if confirmed else "확인 기록 없음") in found.version


def test_todays_text_links_to_its_article_and_an_old_one_to_its_edition():
    site = "https://www.law.go.kr/법령/예시법"
    library = library_of(
        edition("2010-01-01", "2010-02-01", {"제1조의2": "사흘."}, url=site),
        edition("2020-01-01", "2020-01-01", {"제1조의2": "열흘."}, url=site),
    )
    new, old = (standing(library, "예시법||제1조의2", date(y, 1, 1)).url for y in (2021, 2011))
    assert (new.isascii(), unquote(new)) == (True, f"{site}/제1조의2")
    assert old.endswith("lsInfoP.do?lsiSeq=20100101&efYd=20100201")


REPEALED = {
    "an article": ("증권거래법 제52조 제3호에 의하여", ["증권거래법"]),
    "with its history": ("구 간접투자자산운용업법(2007. 8. 3. 폐지)", ["간접투자자산 운용업법"]),
    "in brackets": ("「선물거래법」 제45조", ["선물거래법"]),
    "the end of a longer name": ("구 증권투자신탁업법 제17조", []),
    "merely named": ("미국의 증권거래법과 달리", []),
}


@pytest.mark.parametrize(("text", "acts"), REPEALED.values(), ids=REPEALED)
def test_repealed_acts(text, acts):
    assert [act for _, found in repealed_acts(text, DAY) for act in found] == acts
    assert repealed_acts(text, date(2009, 2, 3)) == []
