import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.index.terms import Lexicon
from data.korean.morphemes import analyse, words

LEXICON = Lexicon()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("법제55조의2제3항에 따라", ["법", "에", "따라"], id="article numbers"),
        pytest.param("녹취 <개정 2020. 3. 24.>", ["녹취"], id="an amendment mark"),
        pytest.param("65세이상 1,000만원", ["65세", "이상", "1,000만", "원"], id="figures"),
        pytest.param("ETF를", ["etf", "를"], id="English"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("one", "other"),
    [("손실 보전", "손실보전을"), ("ＥＴＦ", "etf"), ("1,000원", "1000원"), ("팔았다", "팔면")],
)
def test_two_spellings_have_the_same_morphemes(one, other):
    assert LEXICON.morphemes(one) == LEXICON.morphemes(other) != []


def test_text_that_lost_its_spaces_keeps_its_terms():
    spaced = "임직원은 고객이 입은 손실을 보전하여 주어서는 아니 된다"
    unspaced = set(LEXICON.morphemes(spaced.replace(" ", "")))
    assert unspaced >= set(LEXICON.morphemes("임직원 고객 손실 보전"))


def test_a_word_splits_the_same_in_an_ingest_as_in_a_question():
    batch = ["고령투자자에게", "팔았다가", "etf", "65세"]
    assert analyse(batch * 100)[:4] == analyse(batch)


@given(st.text(max_size=60))
def test_any_text_has_term_ids_that_qdrant_accepts(text):
    assert all(0 <= term < 2**32 for term in LEXICON.terms(text).counts)
