import pytest

from data.cases.ratios import compensation_ratio


@pytest.mark.parametrize(
    ("reasons", "ratio"),
    [
        ("피신청인의 책임을 30%로 제한한다.", "30%"),
        ("피고의 책임을 원고가 입은 손해액의 62.5%로 제한한다.", "62.5%"),
        ("배상비율은 손해액의 60%로 정한다.", "60%"),
        ("원고의 과실비율을 70%로 본다.", "30% (과실상계 70%)"),
        ("이에 비추어 60%의 과실상계를 한다.", "40% (과실상계 60%)"),
        ("원고의 과실을 3할로 정한다.", "70% (과실상계 30%)"),
        ("신청인의 과실비율을 60%로 보고 피신청인의 책임을 40%로 제한한다.", "40%"),
        ("피고 은행의 책임을 50%로 제한한다.", "50% (피고 은행)"),
        pytest.param("원고들의 과실비율을 60%, 70%로 각 정한다.", None, id="several claimants"),
        pytest.param(
            "갑은 각 30%, 병은 40%의 과실상계를 하되 갑의 과실은 30%이다.", None, id="list"
        ),
        pytest.param("갑은 30%, 병은 40%의 과실상계를 한다.", None, id="only the last is marked"),
        pytest.param("피고 1의 책임은 70%로, 피고 2의 책임은 30%로 한다.", None, id="defendants"),
        pytest.param("피신청인의 책임범위는 13~19%로 한정한다.", None, id="a range"),
        pytest.param("피고측의 과실비율을 40%로 정한다.", None, id="the defendant's fault"),
        pytest.param("유사 사례에서는 책임을 40%로 제한하였다.", None, id="another case"),
        pytest.param("고령자의 배상비율은 5%p 가산한다.", None, id="points"),
        pytest.param("피고는 책임이 있으므로 연 5%의 이자를 지급한다.", None, id="interest"),
    ],
)
def test_ratio(reasons, ratio):
    assert compensation_ratio([reasons]) == ratio
