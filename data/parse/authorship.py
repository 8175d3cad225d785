"""Whose rule is this: the association's, the state's or the firm's own?

A firm's rulebook is often KOFIA's model with the firm's name filled in, and nearly always
mentions the association. So it takes a known title, or the association speaking for itself.
"""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from urllib.parse import urlsplit

from data.law.source import Authority
from data.law.text import squeeze

_COMPANY = r"(?:주식회사|㈜|\(주\))"
_FIRM_NAME = (
    rf"(?<![가-힣A-Za-z○])(?:{_COMPANY} ?)?"
    r"([가-힣A-Za-z]{1,15}(?:증권|은행|자산운용|선물|투자자문|금융투자|금융지주|보험|신탁))"
    rf"(?: ?{_COMPANY})?"
)
_FIRM = re.compile(
    rf"{_FIRM_NAME} ?(?:\(이하 ?[\"“‘']? ?(?:회사|당사|은행|당행)|의? 임직원[이은의])"
)
_FIRM_ON_COVER = re.compile(rf"{_FIRM_NAME}(?: [가-힣]{{2,10}}[부팀실])?")
_COVER_LINES = 40
_OWN_FIRM = re.compile(r"(?<![가-힣])(?:당사|당행|우리 ?회사)(?!자)")
_ASSOCIATION_SPEAKS = re.compile(
    r"한국금융투자협회 ?\(이하[^()]{0,20}\)(?:가|의| 정관)"
    r"(?! ?(?:정|제정|마련|[「『]?표준|[「『]?모범))"
)
_ADDRESSES_STAFF = re.compile(r"(?<![가-힣])회사[의가는 ]")
_MODEL = re.compile("표준|모범|약관$|가이드라인|해설서|실무지침|매뉴얼|예시")
_EXCHANGE = re.compile(
    "(?:한국거래소|KRX)?(?:(?:유가증권|코스닥|코넥스|파생상품)시장(?:업무|공시|상장)|시장감시|회원관리)규정"
    "|(?:한국예탁결제원)?(?:증권등예탁|증권등결제|주식사채등의전자등록)업무규정"
)
_LEGISLATION = {"법률": Authority.STATUTE, "법": Authority.STATUTE, "시행령": Authority.DECREE}


@cache
def _association_titles() -> dict[str, Authority]:
    rows = (files(__package__) / "kofia_titles.tsv").read_text("utf-8").splitlines()
    pairs = (row.split("\t") for row in rows if not row.startswith("#"))
    return {squeeze(title): Authority(authority) for title, authority in pairs}


def firm_named(title: str, cover: Sequence[str], opening: Sequence[str]) -> str | None:
    """한빛증권, from 한빛증권 주식회사(이하 "회사"라 한다) or from a line of the cover."""
    lines = (line for line in cover[:_COVER_LINES] if line not in title)
    matches = [_FIRM.search(" ".join(opening)), *map(_FIRM_ON_COVER.fullmatch, lines)]
    return next((m[1] for m in matches if m and not re.match("[OoXx]{2}", m[1])), None)


def is_association_title(title: str) -> bool:
    return squeeze(title) in _association_titles()


def authority_of(
    title: str, opening: Sequence[str], url: str | None, firm: str | None
) -> Authority:
    """`opening` is the lines of the first provisions, where a rule says whom it binds."""
    text = " ".join(opening)
    by_title = Authority.ASSOCIATION_MODEL if _MODEL.search(title) else Authority.ASSOCIATION_RULE
    known = _association_titles().get(squeeze(title))
    if url and urlsplit(url).hostname == "law.kofia.or.kr":
        return known or by_title
    if firm or _OWN_FIRM.search(text):
        return Authority.FIRM_RULE
    if _EXCHANGE.match(squeeze(title)):
        return Authority.EXCHANGE_RULE
    if known:
        return known
    first = opening[0] if opening else ""
    for ending, authority in _LEGISLATION.items():
        if title.endswith(ending) and first.startswith(("이 법은", "이 영은")):
            return authority
    if title.endswith(("법 시행규칙", "법률 시행규칙", "법시행규칙", "법률시행규칙")):
        return Authority.ORDINANCE
    if _ASSOCIATION_SPEAKS.search(first) and not _ADDRESSES_STAFF.search(first):
        return by_title
    if title.endswith(("모범규준", "표준안")) and "금융투자" in title + first:
        return Authority.ASSOCIATION_MODEL
    return Authority.FIRM_RULE
