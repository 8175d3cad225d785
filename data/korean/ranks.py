"""Ranks in a firm, as a question names one and as a table's heading covers several."""

import re

from data.korean.places import OTHERS

_OFFICERS = ["이사", "상무", "전무", "부사장", "사장"]
# Firms grade people in several ways at once, and only steps of one ladder can be compared.
_LADDERS = [
    ["사원", "주임", "대리", "과장", "차장", "부장", *_OFFICERS],
    ["사원", "선임", "책임", "수석", *_OFFICERS],
    ["팀원", "팀장", "부서장", "본부장", "부문장", *_OFFICERS],
    *([post] for post in ("지점장", "부점장", "점포장", "센터장", "실장", "그룹장", "리더")),
]
_RANKS = {rank for ladder in _LADDERS for rank in ladder}
_STAFF = frozenset(_RANKS - {*_OFFICERS, "본부장", "부문장"})
_JUNIOR = {"사원", "주임", "대리", "팀원"}
_COVERS = {
    **{rank: frozenset([rank]) for rank in _RANKS},
    **dict.fromkeys(["대표이사", "대표", "CEO"], frozenset(["사장"])),
    "신입": frozenset(["사원"]),
    "임원": frozenset(_OFFICERS),
    "직원": _STAFF,
}
_RANK = re.compile(
    rf"(?<!임(?=직원))({'|'.join(sorted(_COVERS, key=len, reverse=True))})(?:급|님)?+"
    r"(?!회|비|점|운전|시|번호|증|실|자|지|하|인(?![데가지]))"
    r"(?!께 |한테|까지| ?(?:결재|승인|전결|선에서))"  # the approver, and not the asker
    r"(?![이가은는]? ?(?:아[닌니]|말고|외[의에 ]))"
    r"(?: ?(?P<reach>이상|이하|미만|[~∼～]))?"
)


def ranks_in(text: str) -> list[frozenset[str]]:
    """For each mention, the ranks that it covers: 과장 이상, 사원~대리, 임원."""
    found: list[frozenset[str]] = []
    start = ""
    for match in _RANK.finditer(text):
        covered = set(_COVERS[match[1]])
        for ladder in _LADDERS:
            if steps := [step for step, rank in enumerate(ladder) if rank in _COVERS[match[1]]]:
                low, high = ladder.index(start) if start in ladder else steps[0], steps[-1] + 1
                reach = {"이상": ladder[low:], "이하": ladder[:high], "미만": ladder[:low]}
                covered.update(reach.get(match["reach"], ladder[low:high]))
        start = match[1] if match["reach"] in ("~", "∼", "～") else ""
        found.append(
            frozenset(covered - _COVERS[match[1]] if match["reach"] == "미만" else covered)
        )
    return found


def without_ranks(text: str) -> str:
    return _RANK.sub("", text)


def holding(headings: list[str], question: str) -> set[int] | None:
    """The narrowest headings that cover the ranks in a question; None if it has none."""
    covers = [frozenset[str]().union(*ranks_in(heading)) for heading in headings]
    asked = ranks_in(question)
    fits: set[int] = set()
    for ranks in [each for each in asked if each != _STAFF] or asked:
        inside = [index for index, cover in enumerate(covers) if ranks <= cover]
        named = [index for index in inside if not OTHERS.search(headings[index])]
        narrowest = {n for n in named if not any(covers[other] < covers[n] for other in named)}
        # 부장 may well be a 팀장, so only a junior is surely among 그 밖의 직원.
        narrowest = narrowest or {index for index in inside if ranks <= _JUNIOR}
        fits |= narrowest or {n for n, cover in enumerate(covers) if ranks & cover or inside}
    return fits if asked else None
