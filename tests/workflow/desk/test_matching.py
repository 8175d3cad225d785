from contextlib import closing

import pytest

from benchmarks.quality.examples import QUESTIONS, rows_of
from benchmarks.rulings import tally
from tests.support.serving import sample_service
from workflow.desk.matching import same_question

RULED = "고객에게 3만원 상당의 명절 선물을 보내도 되나요?"


@pytest.fixture(scope="module")
def searcher(tmp_path_factory):
    with closing(sample_service(tmp_path_factory.mktemp("home"))) as service:
        yield service.searcher()


@pytest.mark.parametrize(
    ("oddity", "question", "same"),
    [
        ("courtesies", f"안녕하세요. {RULED} 감사합니다", True),
        ("order and spelling", "명절선물 30,000원짜리 고객한테 보내도 돼요", True),
        ("helping verb", RULED.replace("보내도", "보내 줘도"), True),
        ("other words", "명절이라 손님께 3만원어치 선물을 드려도 될까요?", True),
        ("story", f"곧 연휴라 인사를 드리려고 합니다. {RULED}", True),
        ("too vague", "3만원은요?", False),
        ("figure", RULED.replace("3만", "5만"), False),
        ("bound", RULED.replace("상당의", "넘는"), False),
        ("unspaced fact", RULED.replace("3만원", "3만원현금"), False),
        ("party", RULED.replace("고객", "공무원"), False),
        ("role", RULED.replace("고객에게", "고객이"), False),
        ("one more fact", f"분쟁 중인 {RULED}", False),
        ("denial", RULED.replace("보내도", "안 보내도"), False),
        ("duty", RULED.replace("보내도 되나요", "보내야 하나요"), False),
        ("no words", "???", False),
    ],
)
def test_only_the_same_question_matches(searcher, oddity, question, same):
    assert same_question(searcher, question, ["주문 녹취 보관", RULED]) == (1 if same else None)


def test_the_closest_ruling_wins_and_the_first_of_equals(searcher):
    near = "고객에게 3만원 상당의 명절 선물을 택배로 보내도 되나요?"
    assert same_question(searcher, RULED, [near, RULED, RULED]) == 1


def test_nothing_is_read_when_there_are_no_rulings():
    assert same_question(None, RULED, []) is None


@pytest.mark.parametrize(("name", "share"), [("rulings", 0.6), ("rulings-frozen", 0.45)])
def test_the_frozen_paraphrases_and_near_misses(searcher, name, share):
    groups = rows_of(QUESTIONS / f"{name}.jsonl")
    ruled = [group["question"] for group in groups]
    same = [(question, n) for n, group in enumerate(groups) for question in group["same"]]
    other = [(question, None) for group in groups for question in group["other"]]
    assert [same_question(searcher, each, ruled) for each in ruled] == list(range(len(ruled)))
    right, wrong = tally(searcher, ruled, same)
    assert right >= share * len(same)
    assert wrong + tally(searcher, ruled, other)[1] <= 0.025 * len(other)
