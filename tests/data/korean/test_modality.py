import pytest

from data.korean.modality import Modality, lifts, modality, stances

SENTENCES = {
    Modality.FORBIDS: [
        "손실을 보전하여서는 아니 된다.",
        "손실을보전하여서는아니된다",
        "보전하면 안 됩니다.",
        "안 됩니다.",
        "보전할 수 없다.",
        "광고할 수 없다.",
        "보전하지 못한다.",
        "보전하지 않아야 합니다.",
        "보전하지 아니하여야 한다.",
        "보전은 금지됩니다.",
        "보전을 금지하고 있습니다.",
        "보전은 금지된 행위입니다.",
        "보전은 금지 행위에 해당합니다.",
        "보전할 수 없다고 규정하고 있습니다.",
        "보전은 허용되지 않습니다.",
        "보전은 허용될 수 없다.",
        "보전은 가능하지 않습니다.",
        "보전은 불가능합니다.",
        "보전할 수 있는 것은 아니다.",
        "3년 이하의 징역에 처한다.",
        "과태료를 부과할 수 있다.",
    ],
    Modality.PERMITS: [
        "청약을 철회할 수 있다.",
        "받을 수도 있습니다",
        "보전해도 됩니다.",
        "보전하여도 무방하다.",
        "보전은 허용됩니다.",
        "보전이 가능합니다.",
        "보전은 금지되지 않습니다.",
        "보전을 금지하고 있지 않습니다.",
        "보전이 금지되는 것은 아닙니다.",
        "보전은 금지 대상이 아닙니다.",
        "보전할 수 없는 것은 아니다.",
        "보전이 금지된다고 볼 수 없다.",
        "보전은 위법하지 않다.",
        "보전은 위반이 아닙니다.",
        "보전은 문제가 없습니다.",
        "불리한 사항은 빠뜨려도 된다.",
        "그 약정은 법에 위반되지 않는다.",
    ],
    Modality.OBLIGES: [
        "그 사유를 미리 밝혀야 한다.",
        "설명하여야 한다.",
        "확인을 받아야 합니다.",
        "알려야 함",
        "설명하지 않으면 안 된다.",
        "설명하지 않을 수 없다.",
        "배상할 책임이 있다.",
        "배상할 책임을 진다.",
        "승인이 필요합니다.",
        "7일 안에 보고하면 된다.",
    ],
    Modality.EXEMPTS: [
        "설명하지 않아도 된다.",
        "설명 안 해도 됩니다.",
        "설명하지 아니할 수 있다.",
        "설명을 생략할 수 있다.",
        "설명할 필요가 없습니다.",
        "설명할 의무는 없다.",
        "설명해야 하는 것은 아닙니다.",
        "승인은 필요하지 않습니다.",
    ],
    None: [
        "고령투자자란 65세 이상인 자를 말한다.",
        "원금을 보전할 수 있다고 알리는 행위",
        "손실이 날 수 있는 상품",
        "필요한 사항은 따로 정한다.",
        "투자권유라고 볼 수 없다.",
        "손실 가능성이 크다.",
    ],
}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [(sentence, expected) for expected, sentences in SENTENCES.items() for sentence in sentences],
)
def test_what_a_sentence_finally_says(sentence, expected):
    assert modality(sentence) is expected


def test_joined_clauses_each_assert_and_a_relative_clause_does_not():
    text = "철회할 수 있는 고객은 청약을 철회할 수 있으며, 회사는 위약금을 물려서는 아니 된다."
    assert [(stance.modality, stance.asserted) for stance in stances(text)] == [
        (Modality.PERMITS, False),
        (Modality.PERMITS, True),
        (Modality.FORBIDS, True),
    ]


@pytest.mark.parametrize(
    ("proviso", "expected"),
    [
        ("다만, 고객이 동의한 경우에는 그러하지 아니하다.", True),
        ("다만, 국채는 제외한다.", True),
        ("제1항은 전문투자자에게 적용하지 아니한다.", True),
        ("다만, 고객이 요청하면 서면으로 알려야 한다.", False),
    ],
)
def test_provisos_that_lift_their_rule(proviso, expected):
    assert lifts(proviso) is expected
