"""What is shown for a statement: its rule whole, less only what is listed here as harmless."""

import re
from collections.abc import Collection, Sequence

from data.korean.marks import without_marks
from data.korean.modality import Modality, modality
from data.law.text import squeeze
from workflow.verify.norms import HEADING, MARKER, sentences

# Left out by code, as are headings and amendment marks.
_PARAGRAPH_MARKER = re.compile(r"^[①-⑳]\s*")
_NAMING = re.compile(r"\(이하 (?:이 [가-힣]{1,2}에서 )?[\"“][^()\"“”]{1,40}[\"”]이?라고? 한다\.?\)")
_ANY_OF = re.compile(r"각\s?[호목]의\s?(?:어느\s?하나|구분에|1에)")
_ALL_OF = re.compile(r"모두|모든|전부|제외|외에는|외의|다만")
_GLUE = re.compile(
    r"다음 각 ?호의 (?:어느 하나에 해당하는 )?(행위(?=를 [하해]여?서는)|경우(?=에는 ))"
)
# Left out if the model did: the firm beside its staff, and the name for all that a firm trades.
_OPTIONAL = re.compile(r"(^[가-힣]+[와과] 그 (?=임직원은 )|(?<=으로 )금융투자상품을 )")
_SAME_WORDS = {
    r"(?:하여|해)서는 ?(?:아니|안) ?됩니다|하지 못합니다": "할 수 없습니다",
    "아니하고": "않고",
    "해야": "하여야",
}
_POLITE = {
    "한다": "합니다",
    "하다": "합니다",
    "된다": "됩니다",
    "본다": "봅니다",
    "진다": "집니다",
    "른다": "릅니다",
    "는다": "습니다",
    "있다": "있습니다",
    "없다": "없습니다",
    "같다": "같습니다",
    "였다": "였습니다",
}
_PLAIN_ENDING = re.compile(
    rf"(?:{'|'.join(_POLITE)})(?=\.(?:\s|$)(?!이하 |[^()]{{0,200}}(?<!\s\w)\)))"
)
_PROVISO = re.compile(r"다만|단,|그러나|※")


class Outline:
    """The lines of a citation (항, 호, 목, rows), and which stands under which."""

    def __init__(self, lines: Sequence[str], facts: Sequence[str]) -> None:
        self._lines = [*map(_without_labels, lines), *facts]
        self._above: dict[int, list[int]] = {}
        levels: dict[str, int] = {}  # the open line of each kind of marker, outermost first
        for number, line in enumerate(self._lines[: len(lines)]):
            if line:
                kind = _kind(line) or ("row" if levels else "top")
                while kind in levels:
                    levels.popitem()
                self._above[number] = list(levels.values())
                levels[kind] = number

    def around(self, stated: Collection[int]) -> list[int]:
        """These lines with all above and below them, less the other items of an any-of list."""
        chosen = {line for number in stated for line in (number, *self._above.get(number, ()))}
        parents = {above[-1] for number in chosen if (above := self._above.get(number))}
        any_of = {parent for parent in parents if _is_any_of(self._lines[parent])}
        for number, above in self._above.items():
            line, parent = self._lines[number], above[-1] if above else None
            other_item = parent in any_of and _kind(line) in ("호", "목", "세목")
            if (parent in chosen and not other_item) or _PROVISO.match(line):
                chosen.update([number, *above])
        return sorted(chosen)

    def words(self, numbers: Sequence[int]) -> str:
        first, *rest = [self._lines[number] for number in numbers if self._lines[number]] or [""]
        if "항" not in map(_kind, rest):
            first = _PARAGRAPH_MARKER.sub("", first)
        # A lone item goes inside its lead-in, unless something hangs on the item or its number.
        glue = _GLUE.search(first) if [*map(_kind, rest)] == ["호"] and _is_any_of(first) else None
        if glue and rest[0].endswith(glue[1]) and first.count("호") == 1 and "." not in rest[0][5:]:
            first, rest = first.replace(glue[0], MARKER.sub("", rest[0], count=1)), []
        return _polite(" ".join([first, *rest]))


def says_all(statement: str, whole: str) -> bool:
    """Whether the model's own sentence may be shown, since it has every word of the rule."""
    pattern = "".join(
        f"(?:{re.escape(_plain(part))}){'?' * (number % 2)}"
        for number, part in enumerate(_OPTIONAL.split(whole))
    )
    return bool(re.fullmatch(pattern, _plain(_NAMING.sub("", statement))))


def _without_labels(line: str) -> str:
    heading = HEADING.match(line)
    return " ".join(_NAMING.sub("", without_marks(line[heading.end() if heading else 0 :])).split())


def _kind(line: str) -> str | None:
    marker = MARKER.match(line)
    return marker.lastgroup if marker else None


def _is_any_of(lead_in: str) -> bool:
    """Each item of a list of banned acts is banned alone."""
    opening = [sentence for sentence in sentences(lead_in) if re.search(r"각\s?[호목]", sentence)]
    if len(opening) != 1 or _ALL_OF.search(opening[0]):
        return False
    banned = modality(opening[0]) is Modality.FORBIDS and "호의 행위를" in opening[0]
    return banned or bool(_ANY_OF.search(opening[0]))


def _polite(text: str) -> str:
    return _PLAIN_ENDING.sub(lambda ending: _POLITE[ending[0]], text)


def _plain(text: str) -> str:
    text = _polite(text)
    for pattern, same in _SAME_WORDS.items():
        text = re.sub(pattern, same, text)
    return squeeze(text)
