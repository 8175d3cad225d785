from datetime import date

import pytest

from data.citations.dockets import docket_key, dockets


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        pytest.param("3000억원2025 기준, 대법원 2016다35352", ["2016다35352"], id="after money"),
        pytest.param("93다49703", ["93다49703"], id="two-digit year"),
        pytest.param("2016 다 35352", ["2016다35352"], id="spaces"),
        pytest.param("2011다53683, 53690 판결", ["2011다53683", "2011다53690"], id="joined"),
        pytest.param("2011다53683, 2012. 1. 1.", ["2011다53683"], id="a date is not joined"),
        pytest.param("2016노54-1(분리) 판결", ["2016노54-1"], id="severed"),
        pytest.param("2024도 12개, 차량 68누1234", [], id="a particle and a number plate"),
        pytest.param("조정번호 2021-06호", ["제2021-6호"], id="mediation, leading zero"),
        pytest.param("분쟁조정 관련 고시 제2021-6호", [], id="a notice's number"),
        pytest.param("분쟁조정 접수 2024-03-15", [], id="a date"),
    ],
)
def test_dockets(text, numbers):
    assert [docket.number for docket in dockets(text)] == numbers


def test_court_and_day():
    [docket] = dockets("이는 서울고법 2014. 5. 16. 선고 2012나46644 판결")
    assert (docket.court, docket.decided) == ("서울고법", date(2014, 5, 16))


def test_spellings_of_a_number_share_a_key():
    assert docket_key("제2008-04호") == docket_key("2008-4")
    assert docket_key("2016 다 35352(병합)") == docket_key("2016다35352@대법원")
