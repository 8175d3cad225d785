import random

import pytest

from data.korean.sentences import sentences


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        ("보고한다. 다만, 예외가 있다.", ["보고한다.", "다만, 예외가 있다."]),
        ("보고한다.다만 예외가 있음", ["보고한다.", "다만 예외가 있음"]),
        ("5일(휴일은 뺀다. 이하 같다) 이내다.", ["5일 이내다."]),
        ("2020. 3. 24. 시행한다. <개정 2021. 1. 5.>", ["2020. 3. 24. 시행한다. "]),
        ("보고합니다 예외는 없습니다", ["보고합니다", "예외는 없습니다"]),
        ("1) 열린 괄호(는 숨기지 않는다", ["1) 열린 괄호(는 숨기지 않는다"]),
    ],
)
def test_sentences_are_read_without_brackets(text, bare):
    assert [each.bare for each in sentences(text)] == bare


def test_every_bare_character_leads_back_to_itself():
    draw = random.Random(7)
    pieces = ["보고", "한다. ", "(", ")", "[", "]", " ", "\n", "5일", "<개정 2020. 1. 2.>", "다."]
    for _ in range(500):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 14)))
        for sentence in sentences(text):
            places = map(sentence.position, range(len(sentence.bare)))
            assert "".join(text[place] for place in places) == sentence.bare
            for _, aside in sentence.asides():
                assert text[aside.start : aside.end] == aside.text
