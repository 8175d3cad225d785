"""Short ways to parse a text and look at the result."""

from data.law.provision import pinpoint
from data.parse.documents import Hints, parse_file

RULEBOOK = """\
별빛증권 선물 수수 규정

제정 2020. 3. 2.
개정 2024. 5. 7.

제1장 총칙
제1조(목적) 이 규정은 별빛증권 주식회사(이하 "회사"라 한다) 임직원의 선물 수수 기준을 정한다.
제2조(한도) ① 임직원은 1회 30,000원을 넘는 선물을 받아서는 아니 된다. <개정 2024. 5. 7.>
② 다음 각 호의 선물은 신고하여야 한다.
1. 고객이 준 선물
2. 다음 각 목의 자가 준 선물
가. 거래상대방
나. 위탁회사
제2장 보칙
제3조 삭제 <2024. 5. 7.>
제3조의2(보관) 신고서는 5년간 보관한다.

부칙 (2024. 5. 7.)
제1조(시행일) 이 규정은 2024년 6월 1일부터 시행한다.

[별표 1] 선물의 종류
1. 상품권
"""


def document_of(content, filename="규정.txt", **hints):
    content = content.encode() if isinstance(content, str) else content
    (document,) = parse_file(content, filename, Hints(**hints))
    return document


def by_id(document):
    return {provision.citation_id: provision for provision in document.provisions}


def provisions_in(content, filename="규정.txt", **hints):
    return by_id(document_of(content, filename, **hints))


def pinpoints(provision):
    return [pinpoint(path) for path in provision.paths() if path[-1].label]
