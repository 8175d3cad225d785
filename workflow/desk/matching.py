"""Whether a question means the same as one that an officer has ruled on.

The matcher finds the nearest rulings, but cannot tell them from the same question with one fact
changed. So every word on either side must then have its counterpart on the other. Even one light
verb left over let a near miss through: `python -m benchmarks.rulings` measures both faults.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from data.korean.dates import today
from data.korean.modality import negations
from data.korean.morphemes import analyse, words
from data.korean.quantities import quantities
from data.law.text import squeeze
from data.vocabulary.matcher import Floats
from data.vocabulary.synonyms import synonyms
from workflow.search.message import read_message
from workflow.search.searcher import Searcher

_CANDIDATES = 20
# What is asked, and what it is asked of. None of these leaves a morpheme to compare.
_FRAMES = [
    re.compile(pattern)
    for pattern in (
        r"야만? ?[하합함해되돼됩됨할될]|필수|필요|대상(?=[인이입])",
        r"(?:않아|안 ?\S+)도 ?[되돼됩됨될괜]",
        r"얼마|몇|며칠|언제|기한",
        r"어디",
        r"사전|(?<![가-힣])(?:미리|먼저|전에?(?![가-힣]))",
        r"누구|누가",
        r"(?<![가-힣])(?:다른|타)(?![가-힣])",
        r"(?<![가-힣])모든",
    )
]
_ASKING = re.compile(
    r"(?<![가-힣])(?:여부|문의|질문|궁금|혹시|어떻|얼마|며칠|언제|괜찮|경우|가능|필수|필요|동안"
    r"|대상[인이입]|문제 ?[없있되]|상당"
    r"|(?:사전|전에?|이?후에?|뒤에?|이내에?|[안내]에|때|시|줄|좀|걸|간)(?![가-힣]))[가-힣]*"
    r"|(?<=[A-Za-z])[은는이가을를의에도](?![가-힣])"  # alone, Kiwi takes this particle for a noun
)
# 해 줘도 is 해줘도, but Kiwi would take the word on its own for giving.
_HELPING_VERB = re.compile(r"(?<=[해내어아여려워와]) (?=줘|줄 |주[어고는려면지]|드[리려릴])")
_AFTER_A_FIGURE = re.compile(
    r"^(?:짜리|어치|으?로|까지|부터|인데|[은는이가을를의에도만면인])+(?![가-힣])"
)
_UNDERSTOOD = frozenset({"고객", "직원", "임직원"})  # staff leave these out, and mean them
_ROLE = re.compile(
    r"([가-힣]{2,}?)(?:(?P<who>[이가])|(?P<source>에게서|한테서|으?로부터)"
    r"|(?P<to>에게|한테|께))(?= )"
)


class Gist(NamedTuple):
    vector: Floats
    facts: tuple[object, ...]  # what must be equal: figures, articles, denials and frames
    forms: tuple[str, ...]
    letters: str
    glosses: dict[str, str]  # the glossary's legal terms for each everyday word
    roles: dict[str, str | None]


# Reading a ruling's question is most of the work, so it is done once for each generation.
_GISTS: WeakKeyDictionary[Searcher, dict[str, Gist]] = WeakKeyDictionary()


def same_question(searcher: Searcher, question: str, ruled: Sequence[str]) -> int | None:
    """The first place in `ruled` that means the same, if any does."""
    if not ruled:
        return None
    known = _GISTS.setdefault(searcher, {})
    known.update({each: _read(searcher, each) for each in ruled if each not in known})
    asked, gists = _read(searcher, question), [known[each] for each in ruled]
    cosines = np.array([gist.vector for gist in gists]) @ asked.vector
    nearest = sorted(np.argsort(-cosines, kind="stable")[:_CANDIDATES].tolist())
    return next((place for place in nearest if _alike(asked, gists[place])), None)


def _read(searcher: Searcher, question: str) -> Gist:
    message = read_message(question)
    text = bare = _HELPING_VERB.sub("", message.text)
    figures = quantities(text)
    for figure in reversed(figures):
        bare = f"{bare[: figure.start]} {_AFTER_A_FIGURE.sub('', bare[figure.end :])}"
    facts = (
        {(figure.amount, figure.bound) for figure in figures},
        {(cited.evidence_id, cited.pinpoint) for cited in searcher.citer.cite(text, today())},
        len(negations(text)),
        [bool(frame.search(text)) for frame in _FRAMES],
    )
    glossed = searcher.vocabulary.glossary.look_up(text)
    return Gist(
        searcher.matcher.embed(searcher.vocabulary.read(message.weighted).matchable),
        facts,
        tuple(form for word in analyse(words(_ASKING.sub(" ", bare))) for form in word),
        squeeze(text).lower(),
        {word: squeeze("".join(terms)) for word, terms in glossed.items()},
        {found[1]: found.lastgroup for found in _ROLE.finditer(text)},
    )


def _alike(asked: Gist, ruled: Gist) -> bool:
    return (
        bool(asked.forms)
        and asked.facts == ruled.facts
        and not _unsaid(asked, ruled)
        and _unsaid(ruled, asked) <= _UNDERSTOOD
        and not _swapped(asked, ruled)
    )


def _unsaid(one: Gist, other: Gist) -> set[str]:
    """The words of one that the other has in no spacing, and under no other name."""
    absent = {form for form in one.forms if not _says(other, form)}
    theirs = {form for form in other.forms if not _says(one, form)}
    meant = [terms for word, terms in other.glosses.items() if word not in one.letters]
    meant += [w for w, terms in one.glosses.items() if any(f[1:] and f in terms for f in theirs)]
    return {
        form
        for form in absent
        if not any(form in each for each in meant)
        and not any(form in synonyms(each) or each in synonyms(form) for each in theirs)
    }


def _says(gist: Gist, form: str) -> bool:
    return form in gist.forms or (len(form) > 1 and form in gist.letters)


def _swapped(one: Gist, other: Gist) -> bool:
    """The same words in each other's places: 고객에게 and 고객이, 업무 자료 and 개인 자료."""
    if any(other.roles.get(noun, role) != role for noun, role in one.roles.items()):
        return True
    ours, theirs = set(pairwise(one.forms)), set(pairwise(other.forms))
    moved = ours - theirs
    return any({(a, y), (b, x)} <= theirs - ours for a, x in moved for b, y in moved)
