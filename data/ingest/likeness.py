"""What the words of two files with one title say about them: one rulebook or two, and which age."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from hashlib import blake2b
from typing import TypeVar

from rapidfuzz import fuzz, process

from data.law.provision import Provision
from data.versions.marks import marked_days, wording

T = TypeVar("T")

# Any two rulebooks of one firm agree in these.
_FRAME = re.compile(
    r"(?:목적|적용(?:범위|대상)?|(?:용어의?)?(?:정의|뜻)|보칙|기타(?:사항)?|시행일|준용(?:규정)?|위임"
    r"|.*[와과]의관계|세부(?:사항|지침|기준)|(?:시행|운영)?세칙|.{0,4}(?:개폐|제개정))등?"
)
_MOST_STRANGE = 1 / 3  # of the articles of both, in one amendment
_AMENDED = 60  # least likeness of 100, under a like title
_PHRASE, _MOVED = 8, 0.8  # letters, and the share of an article's phrases found anywhere
_ARTICLES_READ, _PHRASES_READ, _LETTERS_READ = 100, 20, 1000


def are_one_rulebook(ours: Sequence[Provision], theirs: Sequence[Provision]) -> bool:
    """An amendment may add much or drop much. Doing both makes it another document."""
    one, other = _articles(ours), _articles(theirs)
    return min(_strange_share(one, other), _strange_share(other, one)) <= _MOST_STRANGE


def differences(ours: Sequence[Provision], theirs: Sequence[Provision]) -> list[str]:
    """The citation ids under which either has words that the other lacks."""
    one, other = ({wording(p.text): p.citation_id for p in each} for each in (ours, theirs))
    both = (one | other).items()
    return list(dict.fromkeys(cited for words, cited in both if (words in one) != (words in other)))


def fingerprint(provisions: Iterable[Provision]) -> str:
    words = sorted({wording(provision.text) for provision in provisions})
    return blake2b(" ".join(words).encode(), digest_size=12).hexdigest()


def last_amended(provisions: Iterable[Provision]) -> date:
    return max((day for p in provisions for day in marked_days(p.text)), default=date.min)


def _articles(provisions: Sequence[Provision]) -> list[tuple[str, str]]:
    """The title and the body of each that says something of its own."""
    living = [
        (wording(p.title), wording(p.text[p.clauses[0].start :] if p.clauses else p.text))
        for p in provisions
        if not p.deleted
    ]
    return [(title, body) for title, body in living if not _FRAME.fullmatch(title)] or living


def _strange_share(ours: list[tuple[str, str]], theirs: list[tuple[str, str]]) -> float:
    whole = " ".join(body for _, body in theirs)

    def is_amended(title: str, body: str) -> bool:
        namesakes = [b[:_LETTERS_READ] for t, b in theirs if t in title or title in t]
        return bool(
            process.extractOne(
                body[:_LETTERS_READ], namesakes, scorer=fuzz.ratio, score_cutoff=_AMENDED
            )
        )

    def is_moved(body: str) -> bool:
        """Into another article, or into a copy whose articles were not told apart."""
        starts = _some_of(range(0, len(body), _PHRASE), _PHRASES_READ)
        return sum(body[at : at + _PHRASE] in whole for at in starts) >= _MOVED * len(starts)

    read = _some_of(ours, _ARTICLES_READ)
    strange = sum(not (is_moved(body) or is_amended(title, body)) for title, body in read)
    return strange / max(1, len(read))


def _some_of(items: Sequence[T], most: int) -> Sequence[T]:
    return items[:: len(items) // most + 1]
