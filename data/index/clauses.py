"""The clauses of a rule that could be quoted, each as a weighted bag of terms.

A bare item says little, so its bag also holds the lead-ins above it and the article's title.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data.index.terms import Lexicon
from data.korean.marks import without_marks
from data.law.provision import Path, Provision
from data.vocabulary.matcher import Floats, Matcher, TermIds, unit

_TITLE, _HEADINGS, _LEAD_IN, _ITEMS = 0.7, 0.3, 0.5, 0.3  # beside 1 for a clause's own words
_MOST_ABOVE = 80  # terms of a title or lead-in that pass down, so a long list costs no square
_EMPTY = re.compile(r"\S{0,6} ?(?:<?삭 ?제>?)?|☞.{0,60}|※ ?회사참고사항\s?[\d-]*")
_STORED = np.dtype("<u4")


class Bags(NamedTuple):
    """A sparse matrix, with a row for each path."""

    paths: list[Path]
    terms: TermIds
    weights: Floats
    starts: NDArray[np.intp]  # where each row begins, and last where they all end
    own: list[TermIds]  # of the clause alone
    around: list[list[TermIds]]  # of the title, the headings and each lead-in

    def vectors(self, matcher: Matcher) -> Floats:
        from scipy.sparse import csr_array  # slow to import, and a lookup has no need of it

        matrix = csr_array(
            (self.weights, matcher.rows(self.terms), self.starts),
            shape=(len(self.paths), len(matcher.vectors)),
        )
        return unit(np.asarray(matrix @ matcher.vectors, np.float32))


def pack_terms(provision: Provision, lexicon: Lexicon) -> bytes:
    """The terms of the title, the headings and each clause, stored so that no query needs Kiwi."""
    texts = [provision.title, " ".join([*provision.headings[-1:], provision.source])]
    texts += [own_text(provision, path) for path in provision.paths()]
    parts = [lexicon.matchable(text) for text in texts]
    numbers = [len(parts), *map(len, parts), *(term for part in parts for term in part)]
    return np.array(numbers, _STORED).tobytes()


def bags_of(provision: Provision, packed: bytes) -> Bags:
    title, headings, *rest = _unpack(packed)
    every = list(provision.paths())
    of = {id(path[-1]): terms for path, terms in zip(every, rest, strict=True)}
    # An article that is a heading and no more can still be found, though not quoted.
    paths = [path for path in every if not _EMPTY.fullmatch(own_text(provision, path))] or [()]
    own = [of[id(path[-1])] if path else title for path in paths]
    around = [
        [terms[:_MOST_ABOVE] for terms in (title, headings, *(of[id(c)] for c in path[:-1]))]
        for path in paths
    ]
    parts: list[TermIds] = []
    shares: list[float] = []
    ends = []
    for path, mine, above in zip(paths, own, around, strict=True):
        items = path[-1].children if path else ()
        parts += [mine, *above, *(of[id(item)] for item in items)]
        shares += [1, _TITLE, _HEADINGS, *[_LEAD_IN] * (len(above) - 2)]
        shares += [_ITEMS / len(items) ** 0.5 for _ in items]
        ends.append(len(parts))
    sizes = np.array(list(map(len, parts)))
    weights = np.repeat(np.array(shares) / np.sqrt(sizes + 4), sizes).astype(np.float32)
    starts = np.concatenate([[0], sizes.cumsum()])[[0, *ends]]
    return Bags(paths, np.concatenate(parts), weights, starts, own, around)


def own_text(provision: Provision, path: Path) -> str:
    return without_marks(provision.text[path[-1].start : path[-1].end]) if path else ""


def _unpack(packed: bytes) -> Iterator[TermIds]:
    numbers = np.frombuffer(packed, _STORED)
    start = 1 + int(numbers[0])
    for size in numbers[1:start].tolist():
        yield numbers[start : start + size]
        start += size
