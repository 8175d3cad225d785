import pytest
from hypothesis import given
from hypothesis import strategies as st

from workflow.search.message import read_message

QUESTION = "고객 손실 메꿔줘도 되나요?"
OPENINGS = ["", "안녕하세요", "안녕하십니까.", "수고 많으십니다!", "바쁘신데 죄송합니다만,"]
INTRODUCTIONS = ["", "분당지점 박 대리입니다.", "리서치센터입니다", "저는 WM 2팀 신입입니다."]
CLOSINGS = [
    "",
    "ㅠㅠ",
    "^^ 🙏",
    "확인 부탁드립니다.",
    "감사합니다~",
    "강남지점 드림",
    "- 채권팀 이 과장",
]


@given(*map(st.sampled_from, (OPENINGS, INTRODUCTIONS, CLOSINGS, [" ", "\n", "\r\n\r\n"])))
def test_courtesies_are_dropped(opening, introduction, closing, gap):
    assert read_message(gap.join([opening, introduction, QUESTION, closing])).text == QUESTION


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("고객은 대기업 부장입니다. 권유해도 되나요", id="somebody else's rank"),
        pytest.param("담당이 강남지점입니다. 이관되나요", id="a branch in the story"),
        pytest.param("감사 결과를 보고합니다", id="an audit, not thanks"),
        pytest.param("3~5일 걸려요", id="a range"),
    ],
)
def test_the_story_is_kept(text):
    assert read_message(text).text == text


def test_a_line_that_starts_an_item_is_not_joined_to_the_one_before():
    assert read_message("다음과 같음\n가. 첫째").text == "다음과 같음 가. 첫째"


def test_what_is_asked_outweighs_the_story_and_the_earlier_message():
    story, asked, earlier = read_message(f"어제 일입니다. {QUESTION}", "펀드 얘기예요").weighted
    assert asked[1] > story[1] > earlier[1]


def test_a_second_question_follows_the_first():
    first, second = read_message("광고를 냅니다. 수익률 넣어도 되나요 비교는요?").questions()
    assert (second.text, second.earlier.strip()) == ("비교는요?", first.text)
    assert read_message(QUESTION).questions() == []


@given(st.text(alphabet="가지점 팀입니다요?.\nㅠ-~", max_size=60))
def test_any_text_is_read(text):
    assert all(read_message(text).sentences)
