from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from data.errors import NotFoundError
from data.parse.documents import Hints, parse_file
from data.versions.standing import standing
from data.versions.timeline import timeline
from tests.support.editions import edition, library_of, text_on

ENACTED = "부칙 <제1호,2010.1.1>\n\n이 법은 공포한 날부터 시행한다."


def addendum(number, stamp, when, proviso=""):
    return f"부칙 <제{number}호,{stamp}>\n\n이 법은 {when}부터 시행한다. {proviso}"


def first(articles):
    return edition("2010-01-01", "2010-01-01", articles, [ENACTED], "1")


def on(library, citation_id, day):
    return standing(library, f"예시법||{citation_id}", date.fromisoformat(day))


def rulebook(text):
    [document] = parse_file(f"예시 규정\n\n{text}".encode(), "예시 규정.txt", Hints())
    return document


@pytest.mark.parametrize(
    "respelt",
    [
        "갑·을은  신고 한다.",
        "갑ㆍ을은 신고한다. <개정 2009. 1. 1.>",
        "갑ㆍ을은 신고한다.\n[본조신설 2009.1.1]",
    ],
)
def test_an_unchanged_provision_is_stored_once(respelt):
    later = edition("2020-01-01", "2020-01-01", {"제1조": respelt})
    library = library_of(first({"제1조": "갑ㆍ을은 신고한다."}), later)
    assert len(library.versions("예시법||제1조")) == 1


def test_a_moved_decimal_point_is_a_change():
    later = edition("2020-01-01", "2020-01-01", {"제1조": "15%로 한다."})
    assert len(library_of(first({"제1조": "1.5%로 한다."}), later).versions("예시법||제1조")) == 2


def test_a_change_in_a_gap_counts_from_its_own_start():
    addenda = [ENACTED, addendum(2, "2015.1.1", "공포 후 1년이 경과한 날")]
    later = edition("2020-01-01", "2020-01-01", {"제1조": "열흘. <개정 2015.1.1>"}, addenda, "3")
    library = library_of(first({"제1조": "사흘."}), later)
    assert "사흘" in text_on(library, "제1조", "2016-01-01")
    assert "열흘" in text_on(library, "제1조", "2016-01-02")
    assert on(library, "제1조", "2014-01-01").notices == []
    assert "‘사흘.’ → ‘열흘.’" in on(library, "제1조", "2015-06-01").notices[0]


def test_a_missing_text_between_two_amendments_is_said_to_be_unsettled():
    addenda = [ENACTED, addendum(2, "2015.1.1", "공포한 날"), addendum(3, "2020.1.1", "공포한 날")]
    body = {"제1조": "열흘. <개정 2015.1.1, 2020.1.1>"}
    library = library_of(
        first({"제1조": "사흘."}), edition("2020-01-01", "2020-01-01", body, addenda, "3")
    )
    assert on(library, "제1조", "2014-12-31").notices == []
    unsettled = on(library, "제1조", "2015-01-01")
    assert "사흘" in unsettled.provision.text
    assert "확정할 수 없습니다" in unsettled.notices[0]


def test_a_deletion_hides_the_amendments_before_it():
    addenda = [ENACTED, addendum(2, "2015.1.1", "공포한 날"), addendum(3, "2020.1.1", "공포한 날")]
    later = edition("2020-01-01", "2020-01-01", {"제1조": "삭제 <2020.1.1>"}, addenda, "3")
    library = library_of(first({"제1조": "사흘."}), later)
    assert "개정되었을 수" in on(library, "제1조", "2016-01-01").notices[0]
    assert "2020-01-01 시행" in on(library, "제1조", "2020-01-01").notices[0]


SLOW = addendum(2, "2020.1.1", "2021년 1월 1일")
QUICK = addendum(3, "2020.6.1", "공포한 날")


def overtaken(old, slow, quick):
    """An amendment that starts late, overtaken by one that starts at once."""
    return library_of(
        first(old),
        edition("2020-01-01", "2021-01-01", slow, [ENACTED, SLOW], "2"),
        edition("2020-06-01", "2020-06-01", quick, [ENACTED, SLOW, QUICK], "3"),
    )


def test_each_paragraph_starts_on_its_own_day():
    library = overtaken(
        {"제1조": "① 사흘.\n② 만원."},
        {"제1조": "① 열흘. <개정 2020.1.1>\n② 만원."},
        {"제1조": "① 열흘. <개정 2020.1.1>\n② 억원. <개정 2020.6.1>"},
    )
    between = on(library, "제1조", "2020-07-01").provision
    assert [between.text[c.start : c.end][:4] for c in between.clauses] == ["① 사흘", "② 억원"]
    assert all(word in text_on(library, "제1조", "2021-01-01") for word in ("열흘", "억원"))


@pytest.mark.parametrize(
    ("quick", "word"), [("한달. <개정 2020.6.1>", "한달"), ("삭제 <2020.6.1>", None)]
)
def test_a_late_start_never_undoes_a_newer_amendment(quick, word):
    library = overtaken({"제1조": "사흘."}, {"제1조": "열흘. <개정 2020.1.1>"}, {"제1조": quick})
    for day in ("2020-06-01", "2021-01-01"):
        text = text_on(library, "제1조", day)
        assert word in text if word else text is None


def test_pending_words_do_not_ride_in_on_a_newer_amendment():
    library = overtaken(
        {"제1조": "사흘 안에 만원을 낸다."},
        {"제1조": "열흘 안에 만원을 낸다. <개정 2020.1.1>"},
        {"제1조": "열흘 안에 억원을 낸다. <개정 2020.1.1, 2020.6.1>"},
    )
    between = on(library, "제1조", "2020-07-01")
    assert "사흘" in between.provision.text
    assert "2020-06-01 이후의 개정" in between.notices[0]
    assert "열흘 안에 억원" in text_on(library, "제1조", "2021-01-01")


def test_texts_by_effective_date_do_not_revert_each_other():
    late, soon = "열흘. <개정 2020.1.1>", "억원. <개정 2020.6.1>"
    library = library_of(
        first({"제1조": "사흘.", "제2조": "만원."}),
        edition("2020-01-01", "2021-01-01", {"제1조": late, "제2조": soon}, [ENACTED, SLOW], "2"),
        edition(
            "2020-06-01", "2020-06-01", {"제1조": "사흘.", "제2조": soon}, [ENACTED, QUICK], "3"
        ),
    )
    assert "사흘" in text_on(library, "제1조", "2020-12-31")
    assert "열흘" in text_on(library, "제1조", "2021-01-01")
    assert "억원" in text_on(library, "제2조", "2020-06-01")


STAGED = addendum(5, "2026.1.1", "2026년 7월 1일", "다만, 제1조는 2027년 12월 31일부터 시행한다.")


@pytest.mark.parametrize("addenda", [[], [ENACTED, STAGED]], ids=["headers only", "with 부칙"])
@pytest.mark.parametrize("mark", ["", " <개정 2026.1.1>"])
def test_one_promulgation_in_two_stages(mark, addenda):
    library = library_of(
        edition("2026-01-01", "2027-12-31", {"제1조": f"열흘.{mark}"}, addenda, "5"),
        edition("2026-01-01", "2026-07-01", {"제1조": f"사흘.{mark}"}, addenda, "5"),
    )
    stage = on(library, "제1조", "2026-08-19")
    assert "사흘" in stage.provision.text
    assert ["2027-12-31" in notice for notice in stage.notices] == [True]
    assert "열흘" in text_on(library, "제1조", "2027-12-31")


def test_a_first_stage_alone_stays_in_force_and_tells_of_the_second():
    body = {"제1조": "사흘.\n[전문개정 2015.1.1]", "제2조": "만원. <개정 2026.1.1>"}
    library = library_of(edition("2026-01-01", "2026-07-01", body, [ENACTED, STAGED], "5"))
    for day in ("2026-08-19", "2028-01-01"):
        stage = on(library, "제1조", day)
        assert (stage.status, "2027-12-31" in stage.notices[0]) == ("in_force", True)


def test_a_second_stage_first_seen_in_a_later_edition_keeps_its_own_start():
    old = {"제1조": "사흘.\n[전문개정 2015.1.1]"}
    new = {"제1조": "열흘. <개정 2026.1.1>\n[전문개정 2015.1.1]"}
    library = library_of(
        edition("2026-01-01", "2026-07-01", old, [ENACTED, STAGED], "5"),
        edition("2026-09-01", "2026-09-01", new, [ENACTED, STAGED], "6"),
    )
    days = ("2027-12-30", "2027-12-31")
    assert ["열흘" in text_on(library, "제1조", day) for day in days] == [False, True]


class TestOneEditionOnly:
    @pytest.fixture
    def library(self):
        proviso = (
            "다만, 제2조부터 제2조의3까지 및 제3조제2항의 개정규정은 2030년 1월 1일부터 시행한다."
        )
        articles = {
            "제1조": "그대로.",
            "제2조": "열흘.",
            "제3조": "① 그대로.\n② 새 항. <신설 2020.1.1>",
            "제4조": "억원. <개정 2020.1.1>",
            "제4조의2": "새 조문.",
            "제5조": "삭제 <2020.1.1>",
        }
        addenda = [ENACTED, addendum(2, "2020.1.1", "2021년 1월 1일", proviso)]
        return library_of(edition("2020-01-01", "2021-01-01", articles, addenda, "2"))

    @pytest.mark.parametrize(
        ("citation_id", "day", "status"),
        [
            ("제1조", "2020-06-01", "in_force"),
            ("제4조", "2020-12-31", "pending"),
            ("제4조의2", "2020-12-31", "pending"),
            ("제4조", "2021-01-01", "in_force"),
            ("제2조", "2029-12-31", "pending"),
            ("제2조", "2030-01-01", "in_force"),
            ("제5조", "2021-01-01", "deleted"),
        ],
    )
    def test_status(self, library, citation_id, day, status):
        assert on(library, citation_id, day).status == status
        assert (text_on(library, citation_id, day) is not None) == (status == "in_force")

    def test_a_new_paragraph_is_left_out_until_it_starts(self, library):
        assert "새 항" not in text_on(library, "제3조", "2029-12-31")
        assert "새 항" in text_on(library, "제3조", "2030-01-01")

    @pytest.mark.parametrize(
        ("citation_id", "day"), [("제1조", "2019-12-31"), ("제5조", "2020-06-01")]
    )
    def test_a_day_with_no_stored_text_is_not_found(self, library, citation_id, day):
        with pytest.raises(NotFoundError, match=day):
            on(library, citation_id, day)


def test_nothing_of_a_new_act_applies_before_it_starts():
    enacted = addendum(1, "2020.1.1", "2021년 1월 1일")
    library = library_of(edition("2020-01-01", "2021-01-01", {"제1조": "사흘."}, [enacted], "1"))
    assert on(library, "제1조", "2020-12-31").status == "pending"


def test_a_start_put_off_for_some_people_only_leaves_the_article_in_force():
    proviso = "다만, 제1조 중 자문업자에 관한 부분은 2022년 1월 1일부터 시행한다."
    enacted = addendum(1, "2020.1.1", "공포한 날", proviso)
    library = library_of(edition("2020-01-01", "2020-01-01", {"제1조": "사흘."}, [enacted], "1"))
    limited = on(library, "제1조", "2021-01-01")
    assert (limited.status, "2022-01-01" in limited.notices[0]) == ("in_force", True)


def test_a_late_start_noted_under_the_article():
    body = {"제1조": "열흘.\n[시행일: 2030. 1. 1.] 제1조", "제2조": "만원."}
    library = library_of(edition("2020-01-01", "2020-01-01", body))
    assert [on(library, key, "2025-01-01").status for key in body] == ["pending", "in_force"]


def test_an_article_that_a_later_edition_lacks_is_deleted_in_its_place():
    old = first({"제1조": "하나.", "제2조": "둘.", "제3조": "셋."})
    library = library_of(
        old, edition("2020-01-01", "2020-01-01", {"제1조": "하나.", "제3조": "셋."})
    )
    assert on(library, "제2조", "2019-12-31").status == "in_force"
    assert on(library, "제2조", "2020-01-01").status == "deleted"
    assert library.ids("예시법")[:3] == ["예시법||제1조", "예시법||제2조", "예시법||제3조"]


def test_a_corrected_copy_replaces_its_edition():
    source, provisions = timeline([first({"제1조": "사흘."}), first({"제1조": "열흘."})])
    assert len(source.editions) == 1
    assert ["열흘" in p.text for p in provisions if p.citation_id == "제1조"] == [True]


def test_a_print_of_an_edition_keeps_the_spaces_and_addenda_of_the_better_copy():
    addenda = [f"부칙 <제{n}호, 200{n}.1.1>\n\n공포한 날부터 시행한다." for n in (1, 2)]
    exact = edition("2002-01-01", "2002-01-01", {"제1조": "계약 체결."}, addenda)
    printed = edition("2002-01-01", "2002-01-01", {"제1조": "계약체결."}, addenda[1:])
    printed = replace(printed, rewrapped=True)
    assert timeline([exact, printed]) == timeline([printed, exact]) == timeline([exact])


def test_an_undated_rulebook_counts_on_any_day_and_says_so():
    library = library_of(
        rulebook("제1조(기간)\n사흘로 한다."), rulebook("제1조(기간)\n열흘로 한다.")
    )
    found = standing(library, "예시규정||제1조", date(1990, 1, 1))
    assert "열흘" in found.provision.text
    assert (found.effective_date, found.notices) == (None, [])
    assert "어느 날짜에나" in found.version


def test_a_rulebook_that_gives_only_a_future_start_is_announced():
    old, new = (
        rulebook(f"제1조(기간)\n{period}로 한다.\n\n부칙\n이 규정은 {year}년 1월 1일부터 시행한다.")
        for period, year in (("사흘", 2020), ("열흘", 2099))
    )
    current = standing(library_of(old, new), "예시규정||제1조", date(2098, 1, 1))
    assert ("사흘" in current.provision.text, "2099-01-01" in current.notices[0]) == (True, True)
    assert standing(library_of(new), "예시규정||제1조", date(2098, 1, 1)).status == "pending"


def test_of_two_promulgations_on_one_day_the_one_that_names_the_article_dates_it():
    def other_act(number, when, article):
        return (
            f"부칙(다른 법) <제{number}호,2020.1.1>\n\n"
            f"제1조(시행일) 이 법은 {when}부터 시행한다.\n\n"
            "제2조(다른 법률의 개정) 예시법 일부를 다음과 같이 개정한다.\n\n"
            f'{article} 중 "사흘"을 "열흘"로 한다.'
        )

    addenda = [ENACTED, other_act(2, "공포한 날", "제1조"), other_act(3, "2021년 1월 1일", "제2조")]
    old, new = (dict.fromkeys(("제1조", "제2조"), b) for b in ("사흘.", "열흘. <개정 2020.1.1>"))
    library = library_of(first(old), edition("2020-01-01", "2021-01-01", new, addenda, "3"))
    assert ["열흘" in text_on(library, key, "2020-06-01") for key in old] == [True, False]


@st.composite
def histories(draw):
    """Cumulative editions in which each amendment rewrites some paragraphs, with the truth."""
    cells = [(article, mark) for article in ("제1조", "제2조") for mark in "①②"]
    words, marks = dict.fromkeys(cells, "낱말0"), {cell: [] for cell in cells}
    documents, addenda, truth = [], [], []
    for number in range(draw(st.integers(2, 5))):
        day = date(2010 + number, 1, 1)
        start = day + timedelta(days=draw(st.integers(0, 900)) if number else 0)
        stamp = f"{day.year}.1.1"
        addenda.append(addendum(number + 1, stamp, f"{start:%Y년 %m월 %d일}"))
        for cell in draw(st.sets(st.sampled_from(cells), min_size=1)) if number else cells:
            words[cell] = f"낱말{number}"
            marks[cell] += [stamp] if number else []
            truth.append((cell, start, words[cell]))
        articles = dict.fromkeys(("제1조", "제2조"), "")
        for cell in cells:
            mark = f" <개정 {', '.join(marks[cell])}>" if marks[cell] else ""
            articles[cell[0]] += f"{cell[1]} {words[cell]}{mark}\n"
        documents.append(edition(str(day), str(start), articles, addenda, str(number + 1)))
    return documents, truth


@given(histories(), st.randoms())
def test_the_order_of_ingest_does_not_matter_and_versions_tile(history, random):
    documents, _ = history
    expected = timeline(documents)
    assert timeline(random.sample([*documents, documents[0]], len(documents) + 1)) == expected
    for one, other in pairwise(expected[1]):
        if one.citation_id == other.citation_id:
            assert one.valid_from < one.valid_until == other.valid_from
        else:
            assert one.valid_until is None


@given(histories(), st.dates(date(2010, 1, 1), date(2017, 1, 1)), st.data())
def test_a_text_is_the_newest_that_has_started_or_carries_a_doubt(history, day, data):
    documents, truth = history
    missing = data.draw(st.sets(st.integers(1, 3)))
    kept = [d for n, d in enumerate(documents) if n not in missing or d is documents[-1]]
    library = library_of(*kept)
    expected = {cell: word for cell, start, word in truth if start <= day}
    for (article, mark), word in expected.items():
        provision = library.in_force(f"예시법||{article}", day)
        doubted = any("없" in d.notice for d in provision.doubts if d.start <= day < d.end)
        assert f"{mark} {word}" in provision.text or (doubted and kept != documents)
