"""The parts of a judgment: the reporter's summary, the parties, 주문, 이유 and what follows it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from data.cases.identity import case_numbers, first_day
from data.cases.outline import Paragraph, Part, Span, uniform
from data.cases.voices import attribute
from data.law.provision import Role

_BRACKETED_LABEL = re.compile(r"(【([^】]{1,60})】) ?(.*)")
_BARE_LABEL = re.compile(
    r"((주 ?문|이 ?유|청 ?구 ?취 ?지[가-힣, ]{0,12})(?=$)"
    r"|(원 ?심 ?판 ?결|제 ?1 ?심 ?판 ?결)(?= [가-힣 ]{2,30}\d{4}\.)) ?(.*)"
)
_UNDER_APPEAL = re.compile(r"(?:원심|원|제?1심)(?:판결|결정|명령)?")
_RULING = re.compile(
    r"(\d{4}\. ?\d{1,2}\. ?\d{1,2})\.? ?(?:선고|자|고지)?,? ?(\d[^.]*?)(?:판결|결정|명령|$)"
)
_OPINION = "(?:반대|별개|보충|소수) ?의견"
_SEPARATE_OPINION = re.compile(
    rf"(?:\d{{1,2}}\. ?)?[^.]{{0,120}}대법[관원][^.]{{1,160}}{_OPINION}"
    r"(?:[은는] (?:다음|아래)[과와] 같다)?\.?"
)
_SUMMARY_OPINION = re.compile(rf"\[[^\[\]]{{0,160}}{_OPINION}\]")
_SUMMARY_RESUMES = re.compile(r"\[\d+\]|[가나다라마바사]\.|\[다수 ?의견\]")
_SIGNATURE = re.compile(
    r"(?:재판장 )?(?:대법원장|대법관|대법원 ?판사|판 ?사)(?: [가-힣]{2,4}(?: ?\([^()]{2,60}\))?)+"
)


def summary_parts(sections: Mapping[str, Sequence[str]]) -> list[Part]:
    issues, holdings = sections.get("판시사항", ()), sections.get("판결요지", ())
    # With no 판결요지, "…라고 한 사례" is the reporter's only statement of what was decided.
    stated = [
        [Span(line, Role.HOLDING if not holdings and _states_result(line) else Role.ISSUE)]
        for line in issues
    ]
    parts = [
        Part("판시사항", "【판시사항】", Role.ISSUE, stated),
        Part("판결요지", "【판결요지】", Role.HOLDING, list(_holdings(holdings))),
        *(
            Part(
                name, f"【{name}】", Role.FORMALITY, uniform(sections.get(name, ()), Role.FORMALITY)
            )
            for name in ("참조조문", "참조판례")
        ),
    ]
    return [part for part in parts if part.paragraphs]


def _states_result(line: str) -> bool:
    return "사안" in line and line.rstrip(".").endswith("사례")


def _holdings(lines: Iterable[str]) -> Iterator[Paragraph]:
    role = Role.HOLDING
    for line in lines:
        if _SUMMARY_RESUMES.match(line):
            role = Role.HOLDING
        dissent = _SUMMARY_OPINION.search(line)
        if dissent and (space := line.rfind(" ", 0, dissent.start())) > 10:
            yield [Span(line[:space], role), Span(line[space + 1 :], Role.ARGUMENT)]
        else:
            yield [Span(line, Role.ARGUMENT if dissent else role)]
        role = Role.ARGUMENT if dissent else role


def body_parts(lines: Sequence[str]) -> list[Part]:
    parts: list[Part] = []
    for index, line in enumerate(lines):
        if found := _BRACKETED_LABEL.fullmatch(line):
            heading, label, rest = found.groups()
        elif found := _BARE_LABEL.fullmatch(line):
            heading, label, rest = found[1], found[1], found[4]
        else:
            if parts:
                parts[-1].paragraphs.extend(uniform([line], parts[-1].role))
            else:
                parts.append(Part("", line, Role.FORMALITY, []))
            continue
        label = label.replace(" ", "")
        if label == "이유":
            reasons = list(_labels_apart([*filter(None, [rest]), *lines[index + 1 :]]))
            return [*parts, *_reasons(heading, reasons, is_appeal(parts))]
        role = (
            Role.ORDER if label == "주문" else Role.ARGUMENT if "취지" in label else Role.FORMALITY
        )
        parts.append(Part(label, heading, role, uniform(filter(None, [rest]), role)))
    return parts


def _labels_apart(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        labelled = _BRACKETED_LABEL.fullmatch(line)
        yield from (labelled[1], labelled[3]) if labelled and labelled[3] else (line,)


def is_appeal(parts: Iterable[Part]) -> bool:
    return any(
        _UNDER_APPEAL.fullmatch(part.label)
        or any(word in part.label for word in ("상고", "항소", "항고", "환송", "심급"))
        for part in parts
    )


def rulings_under_appeal(label: str, lines: Iterable[str]) -> Iterator[tuple[date | None, str]]:
    """The day and number of each ruling that a part such as 【원심판결】 names."""
    if _UNDER_APPEAL.fullmatch(label):
        for ruling in _RULING.finditer(" ".join(lines)):
            yield from ((first_day(ruling[1]), number) for number in case_numbers(ruling[2]))


def _reasons(heading: str, lines: Sequence[str], appeal: bool) -> Iterator[Part]:
    signed = _first(lines, _SIGNATURE, len(lines))
    separate = _first(lines[:signed], _SEPARATE_OPINION, signed)
    yield Part("이유", heading, Role.REASONING, attribute(lines[:separate], appeal=appeal))
    for label, role, part in (
        ("소수의견", Role.ARGUMENT, lines[separate:signed]),
        ("", Role.FORMALITY, lines[signed:]),
    ):
        if part:
            yield Part(label, part[0], role, uniform(part[1:], role))


def _first(lines: Sequence[str], pattern: re.Pattern[str], default: int) -> int:
    found = (
        index for index, line in enumerate(lines) if len(line) < 300 and pattern.fullmatch(line)
    )
    return next(found, default)
