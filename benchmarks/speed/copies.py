"""Perturbed copies of a corpus: new source names, new case numbers and some new words."""

import random
import re
from pathlib import Path

from data.errors import UnreadableFileError
from data.law.text import clean
from data.readers.hwp import read_hwp

MARKS = "갑을병정무기경신임"
# Ten copies then have about three times the distinct words, as ten times as much real text would.
_CHANGED_WORDS = 0.02
_PROSE_CHARS = 60  # shorter lines may be headings, on which the parsers rely
_WORD = re.compile(r"(?<= )(?!제)[가-힣]{3,12}(?= )")
_NAME = re.compile(r"^제목: ['\"]?|^# |<법령명(?:_한글|약칭)><!\[CDATA\[(?=[^\]])", re.MULTILINE)
_CASE_NUMBER = re.compile(r"^(사건번호: \D*\d+-?[가-힣]+-?)(\d+)", re.MULTILINE)
_DECISION_NUMBER = re.compile(r"((?<!\d)(?:19\d\d|20\d\d|[89]\d) *[-–－] *)(\d{1,3})(?![\d.-])")


def write_copy(corpus: Path, target: Path, number: int) -> None:
    """`number` runs from 1 to 9. HWP files are copied as their text, since nothing writes HWP."""
    chance, mark = random.Random(number), f"{MARKS[number - 1]}본"
    for file in sorted(filter(Path.is_file, corpus.rglob("*"))):
        path = target / file.relative_to(corpus)
        if file.suffix == ".hwp":
            try:
                text = clean("\n".join(read_hwp(file.read_bytes()).lines))
            except UnreadableFileError:
                continue
            text = _renumbered(_DECISION_NUMBER, text, number, 3)
            path = path.with_name(_renumbered(_DECISION_NUMBER, f"{path.stem}.txt", number, 3))
        elif _CASE_NUMBER.search(text := file.read_text("utf-8")):
            text = _renumbered(_CASE_NUMBER, text, number, 7)
        else:
            # Under any other unknown title it would be a firm's, and be compared with the law.
            model = f"금융투자{mark}" + text.replace("\n", " 모범규준\n", 1)
            text = model if file.suffix == ".txt" else _NAME.sub(rf"\g<0>{mark}", text)
            path = path.with_name(mark + path.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_reworded(text, chance), "utf-8")


def _renumbered(pattern: re.Pattern[str], text: str, number: int, digits: int) -> str:
    """Each copy has its own tenth of the serial numbers of that many digits."""
    limit = 10**digits
    shift = number * limit // 10
    return pattern.sub(lambda found: f"{found[1]}{(int(found[2]) + shift) % limit}", text)


def _reworded(text: str, chance: random.Random) -> str:
    """A word becomes a compound with the opening of another word of the same document."""
    words = _WORD.findall(text)

    def reword(found: re.Match[str]) -> str:
        return chance.choice(words)[:2] + found[0] if chance.random() < _CHANGED_WORDS else found[0]

    lines = text.split("\n")
    return "\n".join(_WORD.sub(reword, ln) if len(ln) > _PROSE_CHARS else ln for ln in lines)
