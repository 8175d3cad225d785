from datetime import date

import pytest
from msgspec.structs import replace

from data.cases.docket import settle
from data.korean.dates import today
from data.law.provision import Case
from tests.support.cases import decision, judgment
from tests.support.parsing import document_of


def settled(*documents):
    return {case.citation_id: case for case in settle(documents)[1]}


def test_copies_collapse_to_the_fullest():
    full = judgment("길게 살핀다. " * 30, court="별빛지방법원")
    (case,) = settled(full, judgment(court="별빛지법")).values()
    assert (case.text, case.valid_from) == (full.provisions[0].text, date(2030, 5, 6))


@pytest.mark.parametrize(
    ("number", "start"),
    [
        ("제2003-7호", date(2003, 12, 31)),
        ("제99-7호", date(1999, 12, 31)),
        ("제2099-7호", today()),
        ("조정사례-0a1b", date(2020, 5, 6)),
    ],
)
def test_an_undated_case_starts_no_earlier_than_it_can_have_been_out(number, start):
    dated = judgment(decided="2020-05-06")
    undated = replace(dated.provisions[0], citation_id=number, case=Case(tribunal="위원회"))
    case = settled(dated, replace(dated, provisions=(undated,)))[number]
    assert (case.valid_from, case.case.decided) == (start, None)


def test_a_corrected_copy_replaces_the_earlier():
    assert "유효" in settled(judgment("무효이다."), judgment("유효이다."))["2099다1"].text


def test_courts_that_share_a_number():
    cases = settled(judgment(court="별빛지법"), judgment(court="달빛지방법원"))
    assert set(cases) == {"2099다1@별빛지방법원", "2099다1@달빛지방법원"}
    assert all("2099다1" in case.aliases for case in cases.values())


def test_two_rulings_of_one_court():
    cases = settled(judgment(), judgment(decided="2031-01-02"))
    assert list(cases) == ["2099다1@2030-05-06", "2099다1@2031-01-02"]


def test_decisions_that_share_a_number_but_order_different_sums_are_both_kept():
    documents = [document_of(decision(amount=won)) for won in ("1,000", "2,000", "1,000")]
    assert len(settled(*documents)) == 2


def test_an_alias_never_hides_an_id():
    cases = settled(judgment(number="2099나5-1"), judgment(number="2099나5"))
    assert "2099나5" not in cases["2099나5-1"].aliases


def test_only_the_ruling_under_appeal_is_marked_reversed():
    lower = {"number": "2098나7", "order": "항소를 기각한다."}
    cases = settled(
        judgment(order="원심판결을 파기하고 환송한다."),
        judgment(court="별빛고등법원", decided="2029-01-02", **lower),
        judgment(court="달빛고등법원", decided="2029-03-04", **lower),
    )
    assert cases["2098나7@별빛고등법원"].case.reversed_by == "법원판례||2099다1"
    assert cases["2098나7@달빛고등법원"].case.reversed_by is None


def test_an_upheld_ruling_is_not_marked():
    cases = settled(judgment(), judgment(number="2098나7", decided="2029-01-02"))
    assert cases["2098나7"].case.reversed_by is None
