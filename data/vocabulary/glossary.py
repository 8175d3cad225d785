"""Everyday words and the terms that the law uses for them: rows of `everyday<TAB>legal terms`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from data.errors import JunbeopError, UnreadableFileError
from data.korean.morphemes import analyse, is_korean, is_verb, seams
from data.law.text import clean
from data.readers.text import decode

_WORD = re.compile(r"[가-힣]+|[a-z&]+|\d+|%")
_SAFE_LENGTH = 3  # syllables; a key this long rarely begins some other word by accident


class Glossary:
    def __init__(self, rows: Iterable[tuple[str, str]]) -> None:
        self._terms: dict[str, list[str]] = defaultdict(list)
        for everyday, legal in rows:
            self._terms["".join(_WORD.findall(everyday.lower()))] += legal.split()
        self._beginnings = {key[:end] for key in self._terms for end in range(1, len(key) + 1)}

    def look_up(self, text: str) -> dict[str, list[str]]:
        """The entries that occur in a text, whatever its spacing and inflection.

        A key starts and ends where a morpheme does, so 랩 is not found in 스크랩.
        """
        words = _WORD.findall(text.lower())
        joined = "".join(words)
        edges, offset = {len(joined)}, 0
        for word in words:
            edges.update(offset + seam for seam in seams(word))
            offset += len(word)
        spans = []
        for start in sorted(edges):
            end = start + 1
            while end <= len(joined) and (key := joined[start:end]) in self._beginnings:
                long = len(key) >= _SAFE_LENGTH and is_korean(key[-1])
                if key in self._terms and (end in edges or long):
                    spans.append((start, end))
                end += 1
        keys, reach = [], 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if end > reach:  # 깡통 inside 깡통계좌 adds nothing
                keys.append(joined[start:end])
                reach = end
        verbs = [form for forms in analyse(words) for form in forms if is_verb(form)]
        keys += [key for verb in verbs for key in (verb, verb[:-1]) if len(key) > 1]
        return {key: self._terms[key] for key in keys if key in self._terms}


def load_glossary(firm_file: Path | None) -> Glossary:
    """The shipped glossary, and after it a firm's own rows."""
    if firm_file is None:
        return _shipped()
    try:
        text = decode(firm_file.read_bytes())
    except (OSError, UnreadableFileError) as error:
        raise JunbeopError(f"The glossary {firm_file} cannot be read: {error}") from error
    return Glossary([*_shipped_rows(), *_rows(text, str(firm_file))])


@cache
def _shipped() -> Glossary:
    return Glossary(_shipped_rows())


def _shipped_rows() -> list[tuple[str, str]]:
    return _rows((files(__package__) / "glossary.tsv").read_text("utf-8"), "glossary.tsv")


def _rows(text: str, name: str) -> list[tuple[str, str]]:
    rows = []
    for number, line in enumerate(clean(text).split("\n"), 1):
        if not line.strip() or line.startswith("#"):
            continue
        everyday, _, legal = line.partition("\t")
        if not (everyday.strip() and legal.strip()):
            raise JunbeopError(f"{name}, line {number}: expected a word, a tab, and legal terms.")
        rows.append((everyday, legal))
    return rows
