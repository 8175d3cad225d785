"""The articles that a commencement clause lists: 제9조제18항ㆍ제20항, 제218조부터 제223조까지."""

import re
from dataclasses import dataclass, replace

Place = tuple[int, int, int, int]  # annex or not, 편, 조, 가지

_NUMBER = r"(?:(?P<part>\d{1,3})-)?(?P<number>\d{1,4})"
_PLACE = re.compile(rf"(?:제{_NUMBER}조|별표(?P<annex>\d{{1,3}}))(?:의(?P<branch>\d{{1,3}}))?")
_TOKEN = re.compile(
    rf"(?P<addendum>부칙)|(?P<place>{_PLACE.pattern})|제(?P<paragraph>\d{{1,3}})항"
    r"|(?P<range>부터|내지)|(?P<deeper>제\d{1,3}호|단서|본문|전단|후단|각호|제목)"
    r"|(?P<subject>\(한정\))"
)
_ASIDE = re.compile(r"\([^()]{0,300}\)")
_OTHER_ACT = re.compile(r"(?:법률|대통령령|총리령|부령)제\d+호")
_SUBJECT = re.compile(r"중(?=[^중]{1,60}?부분)")


@dataclass(frozen=True, slots=True)
class Target:
    first: Place
    last: Place
    paragraphs: range | None = None
    partial: bool = False  # only a 호, a proviso or a sentence of it
    by_subject: bool = False  # only "as far as it concerns" somebody or something
    in_addendum: bool = False

    def names(self, citation_id: str) -> bool:
        spot = place(citation_id)
        return spot is not None and not self.in_addendum and self.first <= spot <= self.last

    def reaches(self, label: str) -> bool:
        """Whether a 항 of a named article is meant. Text outside any 항 has no number."""
        number = label.removeprefix("제").removesuffix("항")
        return self.paragraphs is None or not number.isdecimal() or int(number) in self.paragraphs


def place(citation_id: str) -> Place | None:
    found = _PLACE.fullmatch(citation_id)
    if found is None:
        return None
    number = found["annex"] or found["number"]
    return bool(found["annex"]), int(found["part"] or 0), int(number), int(found["branch"] or 0)


def targets(words: str) -> list[Target]:
    words = "".join(words.split())
    words = _ASIDE.sub(lambda aside: "(한정)" if "한정" in aside[0] else "", words)
    head, *rest = _SUBJECT.split(_OTHER_ACT.sub("", words), maxsplit=1)
    if not rest:
        return _listed(head)
    return [replace(target, by_subject=True) for target in _listed(head)] + _listed(rest[0])


def _listed(words: str) -> list[Target]:
    found: list[Target] = []
    in_addendum = ranging = False
    for token in _TOKEN.finditer(words):
        if token["addendum"]:
            in_addendum = True
        elif token["place"] and (spot := place(token["place"])):
            if ranging and found:
                found[-1] = replace(found[-1], last=spot, paragraphs=None)
            else:
                found.append(Target(spot, spot, in_addendum=in_addendum))
        elif found and token["paragraph"]:
            number, previous = int(token["paragraph"]), found[-1]
            if previous.paragraphs is None or ranging:
                found.pop()
            first = previous.paragraphs.start if ranging and previous.paragraphs else number
            paragraphs = range(first, number + 1)
            found.append(replace(previous, paragraphs=paragraphs, partial=False, by_subject=False))
        elif found and token["deeper"]:
            found[-1] = replace(found[-1], partial=True)
        elif found and token["subject"]:
            found[-1] = replace(found[-1], by_subject=True)
        ranging = bool(token["range"])
    return found
