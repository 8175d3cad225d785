import pytest

from data.korean.conditions import Proviso
from data.korean.modality import Modality
from data.korean.parties import party
from data.korean.quantities import Bound
from data.law.provision import Clause, Kind, Provision
from data.law.rule import RuleKind, read, rules_in, rules_of


def provision(*paragraphs, title="보고"):
    """A paragraph is its line, or a list of its line and its items."""
    text, clauses = "", []

    def add(label, line):
        nonlocal text
        text += f"{line}\n"
        return label, len(text) - len(line) - 1, len(text) - 1

    for number, paragraph in enumerate(paragraphs, 1):
        line, *items = [paragraph] if isinstance(paragraph, str) else paragraph
        own = add(f"제{number}항", line)
        children = [Clause(*add(f"제{n}호", item)) for n, item in enumerate(items, 1)]
        clauses.append(Clause(*own, tuple(children)))
    return Provision(
        source="가상법",
        citation_id="제1조",
        kind=Kind.ARTICLE,
        title=title,
        text=text,
        clauses=tuple(clauses),
    )


def test_every_part_points_at_its_words():
    text = (
        "제3조(보고) ① 증권사(지점을 포함한다)는 사고가 난 경우에는 그 사실을 안 날부터 "
        "5일(공휴일은 산입하지 아니한다) 이내에 협회에 보고하여야 한다. "
        "다만, 경미한 경우에는 그러하지 아니하다. <개정 2020. 1. 2.>"
    )
    duty, proviso = read(text)
    assert (duty.kind, duty.parties) == (RuleKind.DUTY, {party("회사")})
    assert [(c.kind, c.words.bare) for c in duty.conditions] == [(Proviso.IF, "사고가 난 경우에는")]
    assert duty.act.bare == "그 사실을 안 날부터 5일 이내에 협회에 보고하여야 한다."
    assert text[duty.force_words.start : duty.force_words.end] == "보고하여야 한다"
    (figure,) = duty.figures
    assert text[figure.quantity.start : figure.quantity.end] == "5일"
    assert (figure.bound, figure.skips_holidays) == (Bound.AT_MOST, True)
    assert figure.since.endswith("안")
    assert duty.exceptions[0].bare.startswith("다만, 경미한")
    assert (proviso.force, proviso.sets_aside.words) == (Modality.EXEMPTS, duty.words)


def test_items_take_the_force_and_subject_of_their_lead_in_and_only_their_own_provisos():
    lead = "① 증권사는 다음 각 호의 행위를 하여서는 아니 된다. 다만, 제2호는 그러하지 아니하다."
    law = provision([lead, "1. 고객이 오인하게 하는 행위", "2. 경품을 주는 행위"])
    first, second = rules_in(law, law.clauses[0].end, len(law.text))
    assert (first.force, first.who.bare) == (Modality.FORBIDS, "증권사")
    assert first.is_flat_ban
    assert not second.is_flat_ban


def test_listed_exceptions_and_overriding_paragraphs_reach_their_rule():
    law = provision(
        ["① 증권사는 다음 각 호의 경우를 제외하고는 대여할 수 없다.", "1. 담보를 받은 경우"],
        "② 증권사는 매월 보고하여야 한다.",
        "③ 제2항에도 불구하고 소형사는 분기별로 보고할 수 있다.",
    )
    ban, item, duty, override = rules_of(law)
    assert (item.force, item.conditions[0].words) == (Modality.PERMITS, item.words)
    assert item.words in ban.exceptions
    assert duty.exceptions == (override.words,)
    assert override.sets_aside.words == duty.words
    assert [(f.quantity.value, f.every) for f in (*duty.figures, *override.figures)] == [
        (1, True),
        (3, True),
    ]


@pytest.mark.parametrize(
    ("text", "flat"),
    [
        ("증권사는 손실을 보전할 것을 사전에 약속하여서는 아니 된다.", True),
        ("증권사는 주문을 체결하기 전에 자기의 계산으로 매매할 수 없다.", True),
        ("증권사는 고객의 동의 없이 정보를 제공하여서는 아니 된다.", False),
        ("증권사는 20만원을 초과하는 선물을 줄 수 없다.", False),
        ("증권사는 주식(상장주식은 제외한다)을 살 수 없다.", False),
    ],
)
def test_a_time_is_no_way_round_a_ban(text, flat):
    assert read(text)[0].is_flat_ban is flat


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('"고령자"란 65세 이상인 사람을 말한다.', RuleKind.DEFINITION),
        ("이를 어긴 자에게는 1억원 이하의 과태료를 부과한다.", RuleKind.PENALTY),
        ("판매과정 녹취 필수", RuleKind.DUTY),
        ("손실을 사후에 보전해 주시기 바랍니다.", RuleKind.DUTY),
        ("수익을 약속하지 마십시오.", RuleKind.BAN),
        ("전문투자자는 설명 생략 가능", RuleKind.EXEMPTION),
        ("임원의 해임 권고", RuleKind.STATEMENT),
        ("고객이 이해할 수 있도록 설명하는 방법", RuleKind.STATEMENT),
    ],
)
def test_kinds(text, kind):
    assert read(text)[0].kind is kind


def test_a_sentence_with_two_forces_is_two_rules_of_one_subject():
    duty, leave = read("증권사는 기록을 보관하여야 하며, 전자문서로 갈음할 수 있다.")
    assert (duty.force, leave.force) == (Modality.OBLIGES, Modality.PERMITS)
    assert leave.who == duty.who


def test_a_decree_fills_in_the_phrase_that_its_statute_leaves_open():
    (statute,) = read("증권사는 대통령령으로 정하는 기간 이내에 보고하여야 한다.")
    (decree,) = read('법 제3조에서 "대통령령으로 정하는 기간"이란 7일을 말한다.')
    assert statute.delegates[0].bare == decree.fills.bare == "대통령령으로 정하는 기간"


def test_a_figure_in_brackets_for_another_case_is_a_variant():
    (rule,) = read("담보는 140%(대주의 경우에는 105%) 이상이어야 한다.")
    assert [str(figure) for figure in rule.figures] == ["140% 이상"]
    assert [figure.quantity.text for _, figure in rule.variants] == ["105%"]
