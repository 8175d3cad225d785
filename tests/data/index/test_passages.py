from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from data.index.passages import passages
from data.parse.documents import Hints, parse_file

WORDS = st.lists(st.sampled_from(["회사는", "고객의", "주문을", "받는다.", "가" * 700]), min_size=1)


def article(*lines):
    text = "\n".join(["가상 규정", "", "제1조(주문)", *lines, "제2조(끝) 끝낸다."])
    return parse_file(text.encode(), "가상 규정.txt", Hints())[0].provisions[0]


@given(st.lists(WORDS, min_size=1, max_size=12))
def test_passages_tile_the_text_and_stay_short(items):
    provision = article(*(f"{n}. {' '.join(words * 9)}" for n, words in enumerate(items, 1)))
    found = passages(provision)
    assert (found[0].start, found[-1].end) == (0, len(provision.text))
    assert all(before.end == after.start for before, after in pairwise(found))
    assert all(0 < passage.end - passage.start < 700 for passage in found)


def test_an_item_far_down_a_list_keeps_the_words_that_say_what_the_list_is():
    items = [f"{number}. {'고객을 속이는 ' * 10}행위" for number in range(1, 20)]
    last = passages(article("① 다음 각 호의 행위를 하여서는 아니 된다.", *items))[-1]
    assert last.lead_in == "① 다음 각 호의 행위를 하여서는 아니 된다."
