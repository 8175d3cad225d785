"""Which rows of a table a question is about, and which one cell answers it, if only one does.

Ranking says what the question is about. Code then applies what it states: an amount, a rank, a
place. Whatever is left in doubt is shown, and not named.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from data.korean.bands import band_of, bands_of, fitting, in_words, without_band
from data.korean.morphemes import analyse, words
from data.korean.places import around, places_in, without_places
from data.korean.quantities import Unit, quantities
from data.korean.ranks import holding, ranks_in, without_ranks
from data.law.provision import Path, Provision
from data.law.table import Cell
from data.law.text import squeeze
from data.vocabulary.glossary import Glossary
from workflow.search.message import Message

# In log-odds: the lead that a row needs, with and without a word of the question in it.
_SURE, _SURE_WITHOUT_WORDS = 1.4, 3.5
_CLUE = 1.5
_MOST_ROWS = 6
_ASIDE = re.compile(
    r"비고|근거.*|참[고조](?: ?사항)?|관련 ?(?:규정|조[항문])|합의|협조|.*부서|번호"
)
_ASKS_WHO = re.compile(
    r"(?:누[구가]|어디(?:까지|서)|어느 ?(?:분|선))(?!.{0,8}(?:보고|신고|알려야))"
    r"|[전대]결|결재|결정|까지 ?[가갑]|승인|품의|상신|[사싸]인|권한|선(?:에서|\?)|올[려리라]"
)
_SAYS_NOTHING = frozenset(
    [
        "지원",
        "지급",
        "처리",
        "집행",
        "비용",
        "사용",
        "금액",
        "한도",
        "연간",
        "회사",
        "직원",
        "업무",
        "계약",
        "고객",
        "하루",
        "기준",
    ]
)
_ASKS_HOW_MUCH = re.compile(r"얼마|한도|상한|몇")
_APPROVERS = re.compile(r"전결|결재|결정|까지 ?[가갑]|승인|권한")
_GRADES = re.compile(r"직[급위책]")
_NUMBERED = re.compile(r"^\W*(?:\(?(?:\d{1,2}|[가-하])[.)](?!\d))?\W*")


class Row(NamedTuple):
    path: Path
    cells: list[Cell]

    @property
    def name(self) -> str:
        stubs = (cell.reading for cell in self.cells if not cell.row)
        return " ".join(dict.fromkeys(filter(None, stubs)))

    @property
    def values(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.row and not _ASIDE.fullmatch(cell.heading)]


class Answer(NamedTuple):
    cell: Cell
    words: str
    is_approver: bool = False


class Choice(NamedTuple):
    rows: list[Row]
    answer: Answer | None
    is_asked_for: bool = False  # the question has words of the row, and asks for such a cell


class Question:
    def __init__(self, message: Message, glossary: Glossary) -> None:
        self.text = message.text
        whole = f"{message.earlier} {message.text}"
        own = (form for forms in analyse(words(whole)) for form in forms if form[:2].isalpha())
        clues = [*([form] for form in dict.fromkeys(own)), *glossary.look_up(whole).values()]
        self._clues = [{word for word in clue if word[1:]} - _SAYS_NOTHING for clue in clues]

    def likeness(self, texts: Sequence[str], besides: str = "") -> list[float]:
        """In log-odds: how many of its words, or the glossary's for them, each text has."""
        clues = [clue for clue in self._clues if not any(word in besides for word in clue)]
        squeezed = (squeeze(text).lower() for text in texts)
        return [_CLUE * sum(any(w in text for w in clue) for clue in clues) for text in squeezed]


def choose(provision: Provision, odds: Mapping[Path, float], question: Question) -> Choice:
    """`odds` are ranking's, for each row."""
    subjects: dict[tuple[Path, str], list[Row]] = defaultdict(list)
    for path in odds:
        row = Row(path, provision.cells(path[-1]))
        subjects[path[:-1], _subject(row)].append(row)
    groups = [sorted(rows, key=lambda row: row.path[-1].start) for rows in subjects.values()]
    likeness = question.likeness([" ".join(_label(row) for row in group) for group in groups])
    scores = [
        max(odds[row.path] for row in group) + own
        for group, own in zip(groups, likeness, strict=True)
    ]
    has_words = likeness[scores.index(max(scores))] > 0
    leaders = _leaders(scores, _SURE if has_words else _SURE_WITHOUT_WORDS)
    narrowed = [
        (groups[index], *_narrowed([row.name for row in groups[index]], question))
        for index in leaders[:2]
    ]
    rows = [group[index] for group, fits, _ in narrowed for index in fits]
    answer = _answer(provision, rows[0], question) if len(rows) == 1 and narrowed[0][2] else None
    asks = _ASKS_WHO if answer and answer.is_approver else _ASKS_HOW_MUCH
    is_asked = bool(answer and asks.search(question.text))
    # Who approves a payment is no answer to whether it may be made.
    if answer and answer.is_approver and not (is_asked or ranks_in(question.text)):
        answer = None
    return Choice(rows[:_MOST_ROWS], answer, is_asked and has_words)


def _subject(row: Row) -> str:
    """What is left of a row's name without what a question states outright."""
    stubs = (cell for cell in row.cells if not (cell.row or _GRADES.search(cell.column)))
    return "".join(_plain(_NUMBERED.sub("", cell.reading)) for cell in stubs)


def _label(row: Row) -> str:
    """Kinds may stand in the cells, under the rank that approves each."""
    kinds = (cell.text for cell in row.values if not quantities(cell.text) and not cell.is_blank)
    return " ".join([row.name, *kinds])


def _leaders(scores: Sequence[float], lead: float = _SURE) -> list[int]:
    ranked = sorted(range(len(scores)), key=lambda index: -scores[index])
    return [index for index in ranked if scores[index] > scores[ranked[0]] - lead]


def _narrowed(names: list[str], question: Question) -> tuple[list[int], bool]:
    """The rows or columns that fit, and whether the question states all that they depend on."""
    kept, is_stated = list(range(len(names))), True
    for fits_of, is_of_kind in ((around, places_in), (holding, ranks_in), (_in_bands, band_of)):
        if any(is_of_kind(names[index]) for index in kept):
            fits = fits_of([names[index] for index in kept], question.text)
            # The only 국내 숙박비 answers a question that names no place; the only band does not.
            is_alike = len({str(is_of_kind(names[index])) for index in kept}) == 1
            is_stated &= bool(fits) or (fits is None and is_alike and fits_of is not _in_bands)
            kept = [kept[index] for index in sorted(fits or ())] or kept
    if is_stated and len({_plain(names[index]) for index in kept}) == len(kept) > 1:
        kept = sorted(
            kept[index] for index in _leaders(question.likeness([names[n] for n in kept]))
        )
    return kept, is_stated


def _plain(name: str) -> str:
    return "".join(filter(str.isalpha, without_places(without_ranks(without_band(name)))))


def _in_bands(texts: list[str], question: str) -> set[int] | None:
    return fitting(bands_of(texts), question)


def _answer(provision: Provision, row: Row, question: Question) -> Answer | None:
    values = row.values
    if marks := [cell for cell in values if cell.is_mark]:
        alone = len(marks) == 1 and all(cell.is_blank or cell.is_mark for cell in values)
        return Answer(marks[0], f"{row.name}: {marks[0].heading}", True) if alone else None
    headings = [cell.heading for cell in values]
    readings = [cell.reading for cell in values]
    approves = _APPROVERS.search(" ".join([provision.title, *(cell.column for cell in values)]))
    bands = bands_of(readings, limits=bool(approves))
    are_ranks = 2 * sum(bool(ranks_in(heading)) for heading in headings) > len(headings)
    if len(values) > 1 and (approves or are_ranks) and len({*filter(None, bands)}) > 1:
        if (fits := fitting(bands, question.text)) is not None and (approves or None not in bands):
            return _approver(row, [values[index] for index in fits])
    elif approves and are_ranks and not any(bands):
        return _approver(
            row, [values[index] for index in _leaders(question.likeness(readings, row.name))]
        )
    fitted, is_stated = _narrowed([cell.column for cell in values], question)
    if len(fitted) != 1 or not is_stated or not (cell := values[fitted[0]]).text:
        return None
    is_approver = cell.heading.endswith(("권자", "결재자", "승인자"))
    return Answer(cell, f"{row.name} · {cell.heading}: {_told(cell)}", is_approver)


def _approver(row: Row, cells: list[Cell]) -> Answer | None:
    if len(cells) != 1 or cells[0].is_blank:
        return None
    return Answer(cells[0], f"{row.name} ({_told(cells[0])}): {cells[0].heading}", True)


def _told(cell: Cell) -> str:
    """600 under (단위: 천원) is told as 60만원. What names its own unit stays as written."""
    told = cell.reading
    for each in reversed(quantities(told)) if told != cell.text else ():
        if each.unit is Unit.WON:
            told = told[: each.start] + in_words(each.value) + told[each.end :]
    return told
