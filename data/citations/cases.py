"""Check a case number, and any court and day given with it, against the library."""

import re
from collections import defaultdict
from datetime import date
from difflib import get_close_matches
from functools import cached_property

from data.citations.cited import Finding, Status
from data.citations.dockets import Docket, docket_key
from data.law.library import Library
from data.law.provision import Provision
from data.law.source import Lane
from data.versions.notices import later_case, reversal

_LEVELS = (re.compile("^대(?:법원?|판)$"), re.compile("고등법원|고법"))


class Cases:
    def __init__(self, library: Library) -> None:
        self._library = library

    def check(self, docket: Docket, as_of: date) -> Finding:
        ids = self.numbered(docket.number)
        ids = [i for i in ids if i.startswith(docket.source)] or ids  # two series of replies
        cases = [self._library.load(self._library.versions(i)[-1]) for i in ids]
        fitting = [case for case in cases if _is_from(case, docket.court)]
        if not fitting:
            name = f"{docket.court} {docket.number}".strip()
            message = f"{name}: 저장된 사례에 없습니다. 실제로 있는 사건인지 확인하세요."
            return Finding(Status.OUTSIDE_CORPUS, message, None, tuple(ids))
        if len(fitting) > 1:
            message = f"{docket.number}: 여러 법원에 있는 번호입니다. 법원도 적어 주세요."
            return Finding(Status.UNRESOLVED, message, None, tuple(ids))
        found = fitting[0]
        decided = found.case.decided if found.case else None
        if docket.decided and decided and docket.decided != decided:
            message = f"{docket.number}의 선고ㆍ결정일은 {docket.decided}이 아니라 {decided}입니다."
            return Finding(Status.WRONG_TITLE, message, found.evidence_id)
        if self._library.entry(found.evidence_id, as_of) is None:
            message = f"{docket.number}: {later_case(found, as_of)}"
            return Finding(Status.OUTSIDE_CORPUS, message, None, (found.evidence_id,))
        told = [f"{docket.number}: 확인했습니다.", *reversal(self._library, found, as_of)]
        return Finding(Status.VALID, " ".join(told), found.evidence_id)

    def numbered(self, number: str) -> list[str]:
        """The ids that a number may mean: none, one, or one for each court that used it."""
        key = docket_key(number)
        return self._ids.get(key) or self._ids.get(f"{key}-1", [])

    def nearest(self, number: str) -> list[str]:
        close = get_close_matches(docket_key(number), self._ids, cutoff=0.3)
        return [self._ids[key][0] for key in close]

    @cached_property
    def _ids(self) -> dict[str, list[str]]:
        own, joined = defaultdict(list), defaultdict(list)
        for source in self._library.sources.values():
            for evidence_id in self._library.ids(source.key) if source.lane is Lane.CASES else ():
                entry = self._library.versions(evidence_id)[-1]
                own[docket_key(entry.citation_id)].append(evidence_id)
                for key in dict.fromkeys(map(docket_key, entry.aliases)):
                    joined[key].append(evidence_id)
        return {**joined, **own}


def _is_from(provision: Provision, court: str) -> bool:
    """서울고법 is 서울고등법원. A name may have come with the word before it attached."""
    if not court or provision.case is None:
        return True
    real = provision.case.tribunal
    supreme, high = ([bool(level.search(name)) for name in (court, real)] for level in _LEVELS)
    return all(supreme) or (not any(supreme) and high[0] == high[1] and real[:2] in court)
