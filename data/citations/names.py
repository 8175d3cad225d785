"""Which source a spelling stands for: official names, short names and aliases."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from data.errors import JunbeopError
from data.law.source import Authority, Lane, Source, source_key
from data.law.text import clean

BUILT_IN_ALIASES = Path(__file__).with_name("aliases.tsv")
SUBORDINATE = re.compile("(?:시행령|시행규칙|시행세칙|감독규정)$")

_NOT_SPELLED = re.compile("[^0-9a-z가-힣]+")
_MISREMEMBERED = re.compile("에관한|[의등및과와]|률$")
_FIRM = re.compile(r"\S*(?:증권|회사|투자|운용|선물|\(주\)|㈜) (?=.{4})")


def spelling(name: str) -> str:
    """A name without its spaces, dots and brackets."""
    return _NOT_SPELLED.sub("", name.lower())


def is_act(key: str) -> bool:
    return key.endswith(("법", "법률"))


def parent(key: str) -> str:
    """The Act of a 시행령 or 시행규칙, or the rule of a 시행세칙. Otherwise the key itself."""
    return key.removesuffix("시행령").removesuffix("시행규칙").removesuffix("시행세칙") or key


class Names:
    """Maps spellings to source keys. A key need not be loaded: 증권거래법 is known but absent."""

    def __init__(self, sources: Iterable[Source], alias_file: Path | None = None) -> None:
        self._sources = [source for source in sources if source.lane is not Lane.CASES]
        official = {spelling(source.name): source.key for source in self._sources}
        self._keys: dict[str, str] = {}
        # Later layers win: the firm's word outranks ours, and a loaded name outranks any alias.
        self._add(_built_in(), official)
        self._keys.update(self._without_firm_names())
        self._add(((s.name, *s.short_names) for s in self._sources), official)
        if alias_file is not None:
            self._add(_firm_rows(alias_file), official | self._keys)
        self._keys.update(official)
        self._keys.pop("", None)
        self.longest = max(map(len, self._keys))
        self.endings = frozenset(name[-2:] for name in self._keys)
        self.last_letters = frozenset(ending[-1] for ending in self.endings)

    def exact(self, spelled: str) -> str | None:
        return self._keys.get(spelled)

    def misremembered(self, spelled: str) -> str | None:
        """자본시장 및 금융투자업에 관한 법률: a long name with only its particles wrong."""
        if spelled.endswith("법에관한법률"):  # 지배구조법에 관한 법률
            return self.exact(spelled.removesuffix("에관한법률"))
        return self._loose_keys.get(_MISREMEMBERED.sub("", spelled)) if len(spelled) > 6 else None

    def whole(self, spelled: str) -> str | None:
        """The source of a name whose extent is certain, such as one in 「」."""
        if key := self.exact(spelled) or self.misremembered(spelled):
            return key
        kind = SUBORDINATE.search(spelled)
        above = kind and (self.exact(base := spelled[: kind.start()]) or self.misremembered(base))
        return self.subordinate(above, kind[0]) if kind and above else None

    def subordinate(self, key: str, kind: str) -> str:
        """The 시행령, 시행규칙, 시행세칙 or 감독규정 under a source."""
        return self._keys.get(spelling(key) + kind, key + kind)

    def above(self, key: str) -> str | None:
        """The Act that a decree or a 감독규정 serves, or the rule that a 시행세칙 does."""
        return parent(key) if parent(key) != key else self._served.get(key)

    def stands_alone(self, spelled: str) -> bool:
        """Whether a name is long or official enough not to be the tail of some other name."""
        key = self._keys.get(spelled, "")
        return spelled == spelling(key) or not spelling(key).endswith(spelled)

    def spellings(self) -> Iterable[tuple[str, str]]:
        return self._keys.items()

    def aliases(self, key: str) -> list[str]:
        """Every spelling of a source. 금소법시행령 is one, since 금소법 is one of its Act."""
        above = parent(key)
        kinds = {above: key.removeprefix(above), key: ""}
        return sorted({s + kinds[named] for s, named in self._keys.items() if named in kinds})

    def _add(self, rows: Iterable[tuple[str, ...]], known: dict[str, str]) -> None:
        for name, *aliases in rows:
            key = known.get(spelling(name)) or source_key(name)
            self._keys.update((spelling(alias), key) for alias in (name, *aliases))

    def _without_firm_names(self) -> Iterator[tuple[str, str]]:
        """Staff call 가람증권 내부통제기준 just 내부통제기준."""
        pairs = [
            (spelling(source.name[firm.end() :]), source.key)
            for source in self._sources
            if source.authority is Authority.FIRM_RULE and (firm := _FIRM.match(source.name))
        ]
        uses = Counter(short for short, _ in pairs)
        return (pair for pair in pairs if uses[pair[0]] == 1)

    @cached_property
    def _served(self) -> dict[str, str]:
        acts = {
            key: self._keys.get(s.removesuffix("감독규정"))
            for s, key in self._keys.items()
            if s.endswith(("법감독규정", "법률감독규정"))
        }
        return {key: act for key, act in acts.items() if act}

    @cached_property
    def _loose_keys(self) -> dict[str, str | None]:
        loose: dict[str, str | None] = {}
        for spelled, key in self._keys.items():
            form = _MISREMEMBERED.sub("", spelled)
            if len(form) > 5:
                loose[form] = key if loose.get(form, key) == key else None
        return loose


@cache
def _built_in() -> tuple[tuple[str, ...], ...]:
    return tuple(row for _, row in _rows(BUILT_IN_ALIASES.read_text(encoding="utf-8")))


def _firm_rows(path: Path) -> Iterator[tuple[str, ...]]:
    from data.readers.text import decode

    try:
        text = decode(path.read_bytes())
    except (OSError, JunbeopError) as error:
        raise JunbeopError(f"Cannot read the alias file {path}: {error}") from error
    for number, row in _rows(text):
        if len(row) < 2:
            raise JunbeopError(
                f"{path}, line {number}: expected a source's name, a tab, then its aliases."
            )
        yield row


def _rows(text: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    for number, line in enumerate(clean(text).split("\n"), start=1):
        cells = tuple(filter(None, (cell.strip(' "') for cell in line.split("\t"))))
        if cells and not cells[0].startswith("#"):
            yield number, cells
