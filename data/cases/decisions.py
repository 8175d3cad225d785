"""금감원 분쟁조정: single decisions, collections of them, and their annexes."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from pathlib import PurePath

from msgspec.structs import replace

from data.cases import decision_headers as headers
from data.cases.identity import decision_aliases, fingerprint
from data.cases.judgments import judgment_from_text
from data.cases.outcomes import outcome_of
from data.cases.outline import Part, assemble, uniform, words_of
from data.cases.ratios import compensation_ratio, is_reduced
from data.cases.voices import attribute
from data.law.provision import Case, Document, Kind, Provision, Role
from data.law.source import MEDIATION_CASES, Authority, Lane, Source
from data.law.text import clean
from data.readers.content import Content

SOURCE = Source(name="금융감독원 분쟁조정", lane=Lane.CASES, authority=Authority.MEDIATION)
BOARD_URL = "https://www.fss.or.kr/fss/bbs/B0000390/list.do?menuNo=201193"
COMMITTEE = "금융분쟁조정위원회"
POST_HEADING = "금융감독원 분쟁조정사례"  # what the scraper puts above the text of a post

_LETTERHEAD_LINES = 12
_PARTS = {
    "당사자": Role.FORMALITY,
    "주문": Role.ORDER,
    "신청취지": Role.ARGUMENT,
    "신청요지": Role.ARGUMENT,
    "이유": Role.REASONING,
    "조정의견": Role.ORDER,
}
_FIRST_REASONS = re.compile(r"사실관계|기초사실|(?:분쟁|사건)의?개요|민원내용")
_RUN_IN_PART = re.compile(r"(\d ?\. ?(?:주 ?문|신 ?청 ?취 ?지) ?[:：]?) (.+)")
_CLOSING = re.compile(r"주문과 ?같이 ?(?:조정)? ?(?:결정|조정|의결)")
_APPENDIX = re.compile(r"[\[<(【]? ?(?:별 ?[지첨표]|붙 ?임|참 ?고|첨 ?부)")
_DIGEST_DATES = re.compile("조정신청일.{0,40}(?:합의권고|조정결정)일")
_DISPUTE = re.compile("신 ?청 ?인|분쟁 ?조정|조정 ?(?:번호|신청)")
_DECIDED_BY = re.compile("위원회의?(?:판단|결정)|조정결정|우리원|쟁점사항에대한검토")
_DIGEST = re.compile("조정 ?신청일|분쟁조정 ?사례")  # not all of these came before the committee
_CRITERIA = re.compile(r"배상 ?비율 ?산정 ?기준")
_REST_REFUSED = re.compile(r"나머지[^.]{0,30}(?:기각|이유 ?없)|일부 ?(?:를 )?인용")


def decisions_in(content: Content, filename: str, in_case_lane: bool) -> Document | None:
    """None if the text is not a decision, a collection or annex of decisions, or a judgment."""
    filename = clean(filename)
    lines = [line for raw in content.lines if (line := " ".join(raw.split()))]
    if judgment := judgment_from_text(lines):
        return judgment
    disputed = any(map(_DISPUTE.search, lines))
    cases = headers.split_cases(lines) if disputed else []
    remarks = [flaw.remark for flaw in content.flaws]
    if len(cases) > 1 and any(map(_is_decision, cases)):
        provisions = [_decision(case, None, remarks) for case in cases]
    elif disputed and _is_decision(lines):
        provisions = [_decision(lines, headers.number_in_filename(filename), remarks)]
    elif in_case_lane and lines and _CRITERIA.search(" ".join([filename, *lines[:2]])):
        provisions = [_criteria(lines, filename, remarks)]
    else:
        return None
    source = _source(headers.committee_in(lines[:_LETTERHEAD_LINES]))
    provisions = [replace(provision, source=source.key) for provision in provisions]
    return Document(source=source, provisions=tuple(provisions), remarks=tuple(remarks))


def _source(committee: str | None) -> Source:
    """금융투자협회 and 한국거래소 have committees too, which number their decisions alike."""
    if committee is None or committee == COMMITTEE:
        return replace(SOURCE, url=BOARD_URL)
    return SOURCE if committee.endswith(COMMITTEE) else replace(SOURCE, name=committee)


def _is_decision(lines: Sequence[str]) -> bool:
    """It has a decision's parts, and is the committee's rather than a firm's own memo or form."""
    if lines[0] == POST_HEADING:
        return True
    header = headers.header_of(lines)
    if len(header) > 40 or any(re.match(r"제 ?\d+ ?조 ?\(", line) for line in header):
        return False
    headings = {headers.bare_heading(line) for line in lines[len(header) :]}
    if not ({"주문", "이유"} & headings or any(map(_FIRST_REASONS.fullmatch, headings))):
        return False
    if not any(map(headers.is_deciding, headings)) and "이유" not in headings:
        return False  # 주문 is also what a broker takes
    dated = _DIGEST_DATES.search("".join(header).replace(" ", ""))
    if dated or headers.number_in(header) or headers.committee_in(header):
        return True
    # Decisions of 1999 to 2004 were published without their letterhead.
    words = "".join(lines).replace(" ", "")
    return (
        "피신청인" in words and {"당사자", "이유"} <= headings and bool(_DECIDED_BY.search(words))
    )


def _decision(lines: Sequence[str], file_number: str | None, remarks: list[str]) -> Provision:
    header = headers.header_of(lines)
    number, decided = headers.number_in(header), headers.day_in(header)
    recommended = "합의권고일" in "".join(header).replace(" ", "")
    subject = headers.subject_in(header)
    if not number and (number := file_number):
        remarks.append(f"the text has no 조정번호; {number} is taken from the file name")
    if not number:
        number = _unnumbered(
            "합의권고" if recommended else "조정사례", decided, lines[len(header) :]
        )
        remarks.append(f"no 조정번호; cited as {number}")
    parts = list(_parts(lines, len(header)))
    text, clauses = assemble(parts)
    return Provision(
        source=MEDIATION_CASES,
        citation_id=number,
        kind=Kind.CASE,
        title=subject or number,
        text=text,
        clauses=clauses,
        aliases=decision_aliases(number),
        case=_case(header, parts, decided, recommended),
    )


def _unnumbered(kind: str, decided: date | None, lines: Sequence[str]) -> str:
    return "-".join(filter(None, (kind, str(decided or ""), fingerprint("".join(lines)))))


def _case(
    header: Sequence[str], parts: Sequence[Part], decided: date | None, recommended: bool
) -> Case:
    reasons = list(words_of(parts, Role.REASONING, Role.ORDER))
    reduced = is_reduced(reasons) or any(map(_REST_REFUSED.search, reasons[-4:]))
    stated = re.search("결정내용:?(일부인용|인용|기각|각하)", "".join(header).replace(" ", ""))
    order = " ".join(words_of(parts, Role.ORDER)) or _conclusion(parts)
    outcome = stated[1] if stated else outcome_of(order, appeal=False, reduced=reduced)
    digest = _DIGEST.search("".join(header))
    return Case(
        tribunal=headers.committee_in(header) or ("금융감독원" if digest else COMMITTEE),
        decided=decided,
        outcome="합의권고" if recommended else outcome,
        compensation_ratio=None if outcome in ("기각", "각하") else compensation_ratio(reasons),
    )


def _conclusion(parts: Sequence[Part]) -> str:
    """Some decisions were published without their 주문, and end by saying what it was."""
    lines = list(words_of(parts, Role.REASONING, Role.ISSUE))
    after = [after for line, after in pairwise(lines) if headers.bare_heading(line) == "결론"]
    return after[-1] if after else ""


def _parts(lines: Sequence[str], header_length: int) -> Iterator[Part]:
    lines = [piece for line in lines for piece in _without_run_in(line)]
    starts = {0: ""}
    closed = False
    for index in range(header_length, len(lines)):
        label, labels = headers.bare_heading(lines[index]), starts.values()
        if (
            label in _PARTS
            and label not in labels
            and ("이유" not in labels or label in ("주문", "조정의견"))
        ):
            starts[index] = label
        elif "이유" not in labels and _FIRST_REASONS.fullmatch(label):
            starts[index] = "이유"
        elif closed and _APPENDIX.match(lines[index]):
            starts[index] = "별지"
            break
        closed = closed or bool(_CLOSING.search(lines[index]))
    for start, end in pairwise([*starts, len(lines)]):
        yield _part(starts[start], lines[start], lines[start + 1 : end])


def _without_run_in(line: str) -> Sequence[str]:
    found = _RUN_IN_PART.fullmatch(line)
    return found.groups() if found and headers.bare_heading(line) not in _PARTS else [line]


def _part(label: str, heading: str, lines: Sequence[str]) -> Part:
    if label == "이유":
        # The heading takes part in the numbering: "1. 분쟁 개요" ends at "2. 조정 결정".
        unlabelled = headers.bare_heading(heading) != "이유"
        paragraphs = attribute([heading, *lines] if unlabelled else lines, appeal=False)
        return Part(label, heading, Role.REASONING, paragraphs[unlabelled:])
    role = _PARTS.get(label, Role.FACTS if label == "별지" else Role.ISSUE)
    return Part(label, heading, role, uniform(lines, role))


def _criteria(lines: Sequence[str], filename: str, remarks: list[str]) -> Provision:
    """The table by which the committee sets the 배상비율 of every claim over one product."""
    named = re.sub(r"^\d+_|\(게시용\).*|_", "", PurePath(filename).stem).strip()
    titles = [
        title.rpartition(" | ")[2] for title in (named, *lines[:2]) if _CRITERIA.search(title)
    ]
    number = _unnumbered("배상비율산정기준", None, lines)
    remarks.append(f"an annex with no 조정번호; cited as {number}")
    title = max(titles, key=lambda title: len(re.findall("[가-힣A-Z]", title)))
    text, clauses = assemble([Part("산정기준", title, Role.HOLDING, uniform(lines, Role.HOLDING))])
    return Provision(
        source=MEDIATION_CASES,
        citation_id=number,
        kind=Kind.CASE,
        title=title,
        text=text,
        clauses=clauses,
        case=Case(tribunal=COMMITTEE),
    )
