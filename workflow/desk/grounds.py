"""What a ruling or an answer rested on, and whether it still stands."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from typing import Literal

from data.citations.citer import Citer
from data.errors import JunbeopError, NotFoundError
from data.law.library import Library
from data.law.provision import Provision
from data.law.text import squeeze
from workflow.privacy import mask

Change = Literal["deleted", "reworded", "amended"]


def fingerprints(citer: Citer, named: Iterable[str], day: date) -> dict[str, str]:
    """By evidence id. Raises unless each is in force."""
    found = {}
    for name in named:
        try:
            evidence_id = citer.locate(name, day)
        except NotFoundError as error:
            raise JunbeopError(f"근거를 확인해 주세요. {error}") from None
        if len(citer.cite(name, day)) > 1 and name != evidence_id:
            raise JunbeopError(f"‘{name}’: 근거는 조문 하나씩 나누어 적어 주세요.")
        if (fingerprint := _fingerprint(citer.library.in_force(evidence_id, day))) is None:
            raise JunbeopError(f"‘{name}’: 삭제ㆍ파기되었거나 시행 전이어서 근거가 될 수 없습니다.")
        found[evidence_id] = fingerprint
    return found


def changed(library: Library, grounds: Mapping[str, str], day: date) -> list[str]:
    """By text and not by date, since a firm's rulebook is often replaced with no date at all."""
    return [
        each for each, was in grounds.items() if _fingerprint(library.in_force(each, day)) != was
    ]


def change_since(
    library: Library, evidence_id: str, quoted: Iterable[str], then: date, now: date
) -> Change | None:
    """`reworded`: the quoted words are gone. `amended`: they stand, but others have changed."""
    provision = library.in_force(evidence_id, now)
    if provision is None:
        return "deleted"
    text = squeeze(provision.text)
    gone = [run for run in map(squeeze, quoted) if run not in text]
    if gone and any(run not in squeeze(mask(provision.text)) for run in gone):  # as it was logged
        return "reworded"
    earlier = library.in_force(evidence_id, then)
    return "amended" if earlier and squeeze(earlier.text) != text else None


def _fingerprint(provision: Provision | None) -> str | None:
    if provision is None or (provision.case and provision.case.reversed_by):
        return None
    return _digest(provision.text)


@lru_cache(2048)  # the officers' list looks at the grounds of every ruling
def _digest(text: str) -> str:
    return blake2b(squeeze(text).encode(), digest_size=16).hexdigest()
