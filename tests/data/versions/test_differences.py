from hypothesis import given
from hypothesis import strategies as st

from data.versions.differences import differences
from data.versions.marks import wording


def test_only_the_changed_words_are_shown():
    found = differences(
        "① 7일 안에 갑·을이 낸다.\n② 그대로",
        "① 14일 안에 갑ㆍ을이 낸다. <개정 2020.1.1>\n② 그 대로",
    )
    edits = [(s.operation, s.text.strip()) for s in found if s.operation != "kept"]
    assert edits == [("removed", "7일"), ("added", "14일")]


texts = st.lists(st.sampled_from(["갑", "을", "3일", " ", "\n", "아니"]), max_size=40).map("".join)


@given(texts, texts)
def test_segments_add_up_to_both_texts(before, after):
    found = differences(before, after)
    for text, other in ((before, "added"), (after, "removed")):
        assert wording("".join(s.text for s in found if s.operation != other)) == wording(text)
