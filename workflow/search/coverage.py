"""Which sources lack their text of a day. Search cannot find it, and must say so."""

from datetime import date

from data.law.library import Library
from data.law.provision import Kind
from data.law.source import Lane

_NAMED = 3
_MOST = 0.7


class Coverage:
    def __init__(self, library: Library) -> None:
        self._starts: list[tuple[date, str]] = []
        for key in sorted(library.sources, key=lambda key: -len(library.ids(key))):
            source = library.sources[key]
            firsts = (library.versions(evidence_id)[0] for evidence_id in library.ids(key))
            starts = sorted(e.valid_from or date.min for e in firsts if e.kind is not Kind.ADDENDUM)
            # Some articles can be dated back from their marks, and a few are always still to come.
            if starts and source.lane is not Lane.CASES:
                self._starts.append((starts[int(len(starts) * _MOST)], source.name))

    def notices(self, as_of: date) -> list[str]:
        absent = [name for start, name in self._starts if as_of < start]
        if not absent:
            return []
        more = f" 외 {len(absent) - _NAMED}건" if absent[_NAMED:] else ""
        return [
            f"기준일({as_of})의 문언이 저장되어 있지 않아 다 검색하지 못한 자료: "
            f"{', '.join(absent[:_NAMED])}{more}."
        ]
