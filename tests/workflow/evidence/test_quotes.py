from hypothesis import given
from hypothesis import strategies as st

from data.citations.pinpoints import clause_at
from data.parse.documents import Hints, parse_file
from workflow.evidence.quotes import quote

FILLER = "그 밖에 이와 비슷한 " * 30


def article(*lines):
    text = "\n".join(["가상 규정", "", "제1조(주문)", *lines, "제2조(끝) 끝낸다."])
    return parse_file(text.encode(), "가상 규정.txt", Hints())[0].provisions[0]


def cut(provision, pinpoint, worth=len):
    quoted = quote(provision, clause_at(provision, pinpoint), worth)
    lead_in = quoted.lead_in and quoted.text(quoted.lead_in)
    return lead_in, quoted.text(quoted.span), [quoted.text(span) for span in quoted.exceptions]


def test_a_short_paragraph_is_quoted_whole_without_its_amendment_mark():
    lines = ["① 다음 행위를 하여서는 아니 된다.", "1. 속이는 행위", "2. 숨기는 행위"]
    provision = article(*lines[:2], f"{lines[2]} <개정 2020. 1. 1.>")
    assert cut(provision, "제1항제2호") == (None, "\n".join(lines), [])


def test_an_item_of_a_long_list_keeps_the_lead_in_and_its_proviso():
    lead_in = "① 다음 행위를 하여서는 아니 된다. 다만, 승인을 받으면 그러하지 아니하다."
    provision = article(lead_in, f"1. {FILLER}행위", f"2. {FILLER}짓", "3. 숨기는 행위")
    assert cut(provision, "제1항제3호") == (lead_in, "3. 숨기는 행위", [])


def test_a_sub_item_keeps_the_item_above_it():
    lines = ["2. 고령자에게 하는 다음 행위", f"가. {FILLER}짓", "나. 녹취하지 않는 행위"]
    provision = article("① 다음 행위를 금지한다.", f"1. {FILLER}행위", *lines, f"다. {FILLER}일")
    assert cut(provision, "제1항제2호나목") == ("① 다음 행위를 금지한다.", "\n".join(lines), [])


def test_paragraphs_that_set_the_quote_aside_come_with_it():
    overriding = "② 제1항에도 불구하고 3만원 이하의 선물은 받을 수 있다."
    provision = article(
        "① 선물을 받아서는 아니 된다.",
        overriding,
        "③ 법 제9조제1항에도 불구하고 기록을 남긴다.",
        "④ 제1항을 어기면 보고하여야 한다.",
    )
    assert cut(provision, "제1항")[2] == [overriding]
    assert cut(provision, "제2항")[:2] == ("① 선물을 받아서는 아니 된다.", overriding)


def test_an_exception_in_the_older_wording_comes_too():
    overriding = "② 제1항에 불구하고 기념품은 받을 수 있다."
    assert cut(article("① 선물을 받아서는 아니 된다.", overriding), "제1항")[2] == [overriding]


def test_no_exception_is_left_out():
    marks = zip("②③④⑤", ["명절", "경조사", "기념품", "식사"], strict=True)
    exceptions = [
        f"{mark} 제1항에도 불구하고 {what}의 경우에는 받을 수 있다." for mark, what in marks
    ]
    assert cut(article("① 선물을 받아서는 아니 된다.", *exceptions), "제1항")[2] == exceptions


def test_a_proviso_survives_the_cutting_of_an_overlong_paragraph():
    rest, proviso = f"{FILLER}일을 한다. " * 3, "다만, 승인을 받으면 그러하지 아니하다."
    provision = article(f"① 골프를 쳐서는 아니 된다. {rest}{proviso}")
    _, words, exceptions = cut(provision, "제1항", lambda text: text.count("골프"))
    assert (words[:16], exceptions) == ("① 골프를 쳐서는 아니 된다.", [proviso])


@given(st.lists(st.tuples(st.sampled_from(["1.", "가.", "②"]), st.integers(1, 90)), max_size=10))
def test_every_clause_can_be_quoted_as_runs_of_the_text(items):
    provision = article("① 금지한다.", *(f"{marker} {'말을 한다. ' * n}" for marker, n in items))
    for path in provision.paths():
        quoted = quote(provision, path, len)
        assert quoted.span[0] < path[-1].end
        assert path[-1].start < quoted.span[1]
        runs = [quoted.text(s) for s in (quoted.span, *quoted.exceptions, quoted.lead_in) if s]
        assert all(run and run == run.strip() for run in runs)
