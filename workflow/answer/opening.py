"""The few lines that open an answer, composed from the Rule in the provision's own words."""

import re
from collections.abc import Iterable, Iterator, Sequence

from data.korean.conditions import Proviso
from data.korean.figures import Figure
from data.korean.marks import without_marks
from data.korean.parties import party
from data.korean.sentences import Span
from data.law.rule import Rule, RuleKind
from workflow.answer.grounds import Grounds
from workflow.answer.planted import is_planted
from workflow.answer.wording import abridged, case_facts, place_of
from workflow.evidence.tables import cell_summary
from workflow.replies import Citation

ONLY_QUOTED = "질문과 관련된 원문입니다."

_LONGEST_ACT, _LONGEST_PART, _LONGEST_WHO = 170, 90, 30
_MOST_PARTS, _MOST_ITEMS = 3, 2
_TO_FIND_OUT = (Proviso.IF, Proviso.ONLY, Proviso.WITHOUT)
_RETAIL = re.compile(r"일반 ?(?:투자자|금융소비자)(?=에게|[를는가와]|에 대)")
_A_CASE = re.compile(r"(경우|때)(?:에는|에만|에|는|로서)?$")
_FRAME = re.compile(
    r"^다만,? ?|(?:에는)?,? (?:그러하지 아니하다|예외로 한다)\.?$|\. 이하 .{0,20}같다$"
)
_NAMES_NOBODY = re.compile(r"다음 각|제\d|^그 |[을를은는] .*[을를은는] ")


def opening(grounds: Sequence[Grounds], conditions: Sequence[Span] = ()) -> str:
    """The first citation speaks for the answer. `conditions` are a model's choice."""
    first, citation = grounds[0], grounds[0].citation
    # One branch for each kind of evidence.
    if cell := cell_summary([citation]):
        lines = [cell]
    elif citation.table:  # no one cell answers, and a row's figures would read as if one did
        lines = [ONLY_QUOTED]
    elif citation.case:
        lines = [f"{place_of(citation)}의 판단입니다.", " · ".join(case_facts(citation))]
    elif first.deciding:
        lines = list(_of_rule(first, first.deciding, grounds[1:], conditions))
    else:
        lines = [ONLY_QUOTED]
    text = "\n".join(filter(None, lines))
    return ONLY_QUOTED if is_planted(f"{text} {citation.quote}") else text


def statement(rule: Rule) -> str:
    """The whole of a rule: its lead-ins, its own words and its provisos."""
    rules = [*(rule.sets_aside.lineage if rule.sets_aside else ()), *rule.lineage]
    spans = {each.words.start: each.words for each in rules}
    for exception in rule.exceptions:
        if not any(exception.start in span for span in spans.values()):
            spans[exception.start] = exception
    return " ".join(without_marks(spans[start].text) for start in sorted(spans))


def _of_rule(
    first: Grounds, found: Rule, others: Sequence[Grounds], conditions: Sequence[Span]
) -> Iterator[str]:
    rule = found.sets_aside or found  # an exception means nothing without its rule
    yield _headline(rule, first.citation)
    yield f"“{_act(rule, first.items if found is rule else ())}”"
    yield _line("기준", [*_figures(rule), *_delegated(first, others)])
    exceptions = [found.words] if found is not rule else []
    exceptions += [*rule.exceptions, *(r.words for r in first.rules if r.sets_aside is rule)]
    exceptions = [e for e in exceptions if not any(_is_inside(e, other) for other in exceptions)]
    yield _line("예외", (_short(_FRAME.sub("", each.bare)) for each in exceptions))
    yield _line("제재", _penalties(others))
    yield _line("확인할 것", _open_questions(rule, conditions, exceptions))


def _headline(rule: Rule, citation: Citation) -> str:
    place = place_of(citation)
    if rule.kind is RuleKind.DEFINITION and rule.term:
        return f"‘{rule.term.bare}’의 정의입니다({place})."
    plain = rule.kind is RuleKind.STATEMENT
    if who := _who(rule):
        return f"{who}에게 적용되는 {rule.kind} 규정입니다({place})."
    kind = "규정" if plain or rule.kind in citation.title else f"{rule.kind} 규정"
    return (
        f"{citation.title}에 관한 {kind}입니다({place})." if citation.title else f"{place}입니다."
    )


def _who(rule: Rule) -> str:
    """Only a sentence's topic is surely the one that it binds."""
    who = rule.who
    if who is None or rule.force is None or rule.kind is RuleKind.STATEMENT:
        return ""
    is_topic = any(who.start in each.words and who.end <= each.act.start for each in rule.lineage)
    if not is_topic or len(who.bare) > _LONGEST_WHO or _NAMES_NOBODY.search(who.bare):
        return ""
    return who.bare.replace("누구든지", "모든 사람")


def _act(rule: Rule, items: Sequence[Rule]) -> str:
    """An item follows its lead-in, which has the verb. A lead-in is followed by its items."""
    is_leave = bool(rule.force and rule.force.lenient)

    def own(each: Rule) -> str:
        # A leave is never quoted without its conditions.
        is_whole = is_leave or each.lead or not _who(rule) or each.who != rule.who
        return each.words.bare if is_whole else each.act.bare

    above = [own(each) for each in rule.lineage[:-1]]
    if rule.kind is RuleKind.BAN and rule.words.bare.rstrip(" .").endswith("행위"):
        above = above[1:]  # the headline has said all that the lead-in does
    parts = [*map(_short, above), abridged(own(rule), _LONGEST_ACT, "…")]
    if items:
        listed = " / ".join(_short(item.words.bare) for item in items[:_MOST_ITEMS])
        parts.append(f"{listed} 등" if items[_MOST_ITEMS:] else listed)
    return " › ".join(parts)


def _figures(rule: Rule) -> Iterator[str]:
    """One figure can stand alone. Several would not say which is for what."""
    figures = _stated(rule.figures)
    if len(figures) == 1 and not rule.delegates and rule.kind is not RuleKind.PENALTY:
        cases = dict.fromkeys(f"({_short(aside.bare)})" for aside, _ in rule.variants)
        yield "".join([str(figures[0]), *cases])


def _delegated(first: Grounds, others: Sequence[Grounds]) -> Iterator[str]:
    for lower in others:
        if lower.link.fills is first.link.quote and lower.deciding:
            rule = lower.deciding.lineage[0]
            items = [each for each in lower.rules if rule in each.lineage and _stated(each.figures)]
            place = place_of(lower.citation)
            if rule.fills and items == [rule] and len(_stated(rule.figures)) == 1:
                # Its own words, since 100분의 2 is nothing without "납입금액의".
                value = rule.words.bare.rpartition("란 ")[2]
                yield f"{_short(rule.fills.bare)} → {_short(value)} ({place})"
            elif items:
                yield f"{_listed(_short(each.words.bare) for each in items)} ({place})"


def _stated(figures: Iterable[Figure]) -> list[Figure]:
    return [figure for figure in figures if not figure.ceiling]


def _penalties(others: Sequence[Grounds]) -> Iterator[str]:
    for other in others:
        if other.deciding and (rule := other.deciding.lineage[0]).kind is RuleKind.PENALTY:
            yield f"{_short(rule.act.bare)} ({place_of(other.citation)})"


def _open_questions(
    rule: Rule, chosen: Sequence[Span], exceptions: Sequence[Span]
) -> Iterator[str]:
    """The rule's own are always given, since the quoted act leaves them out."""
    text = " ".join(each.words.bare for each in rule.lineage)
    lacking = [each.words for each in rule.conditions if each.kind is Proviso.WITHOUT]
    if (retail := _RETAIL.search(text)) and party("고객") not in {p.widest for p in rule.parties}:
        yield f"고객이 {retail[0]}인지"
    own = (c.words for c in rule.conditions if c.kind in _TO_FIND_OUT and not rule.fills)
    for span in (*chosen, *(each for each in own if each != rule.words)):
        if span in exceptions:
            yield "위 예외에 해당하는지"
        elif span in lacking:
            yield f"‘{_short(span.bare)}’ 하는 것인지" if rule.kind is RuleKind.BAN else ""
        else:
            words = _short(_A_CASE.sub(r"\1", _FRAME.sub("", span.bare)))
            yield f"‘{words}’에 해당하는지"


def _is_inside(span: Span, other: Span) -> bool:
    return span != other and other.start <= span.start and span.end <= other.end


def _line(label: str, parts: Iterable[str]) -> str:
    listed = _listed(parts)
    return f"{label}: {listed}" if listed else ""


def _listed(parts: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, parts)))
    return " / ".join(distinct[:_MOST_PARTS]) + (" 등" if distinct[_MOST_PARTS:] else "")


def _short(words: str) -> str:
    return abridged(" ".join(words.split()), _LONGEST_PART, "…")
