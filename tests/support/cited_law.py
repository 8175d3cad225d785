"""Libraries to cite: a small fictional one read by the real parser, and the real corpus."""

from datetime import date
from functools import cache

from msgspec.structs import replace

from data.law.source import Lane
from data.parse.documents import Hints, parse_file
from tests.support.sample_library import linked_library
from tests.support.shared import SHARED

DAY = date(2027, 1, 2)
ACT = "가상의별빛거래에관한법률"
DECREE = f"{ACT}시행령"
NOTICE = "별빛업규정"
RULE = "가상증권별빛통제기준"

_ACT = """
제1조(목적) 이 법은 시험을 위하여 지어낸 것이다.
제2조(설명의무)
① 별빛업자는 다음 각 호의 사항을 설명하여야 한다.
1. 별빛의 밝기
2. 다음 각 목의 위험
가. 구름
나. 일식
2의2. 그 밖에 대통령령으로 정하는 사항
② 삭제 <2020. 1. 1.>
③ 설명에 필요한 사항은 대통령령으로 정한다.
제2조의2(별빛의 수집ㆍ이용) 별빛업자는 「달빛법」 제7조 및 같은 법 시행령 제3조를 지켜야 한다.
제3조 삭제 <2020. 1. 1.>
제4조(수수료의 한도)
① 수수료는 다음 각 호의 한도를 넘지 못한다.
1. 판매수수료: 100분의 3 이하로서 대통령령으로 정하는 한도
2. 보관수수료: 100분의 1
② 별빛업자는 대통령령으로 정하는 기간 동안 기록을 보관하여야 한다.
제5조(손실보전 등의 금지) 별빛업자는 손실을 보전하여서는 아니 된다.
제7조(벌칙) 다음 각 호의 어느 하나에 해당하는 자는 벌금에 처한다.
1. 제5조를 위반하여 제4조에 따른 수수료를 돌려준 자
2. 제2조제1항제1호부터 제2호의2까지의 사항을 설명하지 아니한 자
부칙 <제100호, 2019. 1. 1.>
제1조(시행일) 이 법은 공포한 날부터 시행한다.
제2조(경과조치) 제5조는 이 법 시행 뒤의 거래에 적용한다.
"""
_DECREE = """
제1조(목적) 이 영은 「가상의 별빛 거래에 관한 법률」(이하 "법"이라 한다)의 위임 사항을 정한다.
제2조(설명)
① 법 제2조제1항제2호의2에서 "대통령령으로 정하는 사항"이란 금융위원회가 정하여 고시하는 색을 말한다.
② 법 제2조제1항에 따른 설명은 서면으로 하여야 한다.
제3조(수수료)
① 법 제4조제1항에 따라 받는 판매수수료는 100분의 2를 넘지 못한다.
② 법 제4조제9항에서 "대통령령으로 정하는 기간"이란 5년을 말한다.
③ 제2조의 설명을 들은 고객이 법 제5조에 따른 손실을 물으면 답하여야 한다.
"""
_NOTICE = """
제1-1조(목적) 이 규정은 「가상의 별빛 거래에 관한 법률」(이하 "법"이라 한다) 및 \
같은 법 시행령(이하 "영"이라 한다)의 위임 사항을 정한다.
제1-2조(색) 영 제2조제1항에서 "금융위원회가 정하여 고시하는 색"이란 파란색을 말한다.
제1-3조(준용) 별빛업자는 영 제3조 및 제1-2조와 \
「달빛법」(이하 이 조에서 "법"이라 한다)을 지켜야 한다.
제1-4조(제목만 남은 조문)
제2-1조(점검) 별빛업자는 법 제4조에 의한 기록과 함께, 제5조에 의한 약속을 점검하여야 한다.
"""
_RULE = """가상증권 별빛통제기준

제1조(목적) 이 기준은 「가상의 별빛 거래에 관한 법률 시행령」(이하 "법시행령"이라 한다)의 \
준수 절차를 정한다.
제2조(설명)
① 임직원은 색을 설명하여야 한다. ☞ 법시행령 제2조제1항
② 임직원은 위험을 설명하여야 한다. ☞ 별빛법 제2조제1항제2-2호
제3조(범위) 임직원은 별빛법 제2조부터 제5조까지를 익혀야 한다.
"""


def _law(name, kind, body, *, short=None, promulgated="2020-01-01", effective="2020-01-01"):
    field = "행정규칙구분" if kind == "고시" else "법령구분"
    front = f"제목: {name}\n{field}: {kind}\n공포일자: '{promulgated}'\n시행일자: '{effective}'"
    [document] = parse_file(f"---\n{front}\n---\n{body}".encode(), "law.md", Hints())
    return _with_short_name(document, short) if short else document


def _with_short_name(document, short):
    return replace(document, source=replace(document.source, short_names=(short,)))


def _act(body, **dates):
    return _law("가상의 별빛 거래에 관한 법률", "법률", body, short="별빛법", **dates)


@cache
def fictional_library(*, amended=False):
    """`amended` adds an edition, in force from 2025, that deletes 제5조 and adds 제5조의2."""
    documents = [
        _act(_ACT),
        _law("가상의 별빛 거래에 관한 법률 시행령", "대통령령", _DECREE),
        _law("별빛업규정", "고시", _NOTICE),
        *parse_file(_RULE.encode(), "rule.txt", Hints()),
    ]
    if amended:
        text = _ACT.replace(
            "제5조(손실보전 등의 금지) 별빛업자는 손실을 보전하여서는 아니 된다.",
            "제5조 삭제 <2024. 6. 1.>\n제5조의2(보증의 금지) 별빛업자는 보증하지 못한다.",
        )
        documents.append(_act(text, promulgated="2024-06-01", effective="2025-01-01"))
    return linked_library(documents)


@cache
def real_library():
    lanes = {"laws": Lane.LAWS, "rules": Lane.RULES, "cases": Lane.CASES}
    return linked_library(
        document
        for folder, lane in lanes.items()
        for path in sorted((SHARED / "corpus" / folder).rglob("*.*"))
        for document in parse_file(path.read_bytes(), path.name, Hints(folder_lane=lane))
    )
