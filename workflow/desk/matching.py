"""Whether a question means the same as one that an officer has ruled on.

The matcher finds the nearest rulings, but cannot tell them from the same question with one fact
changed. So each word that only one side has is given a cost: high for another party or product, low
for a story's detail. benchmarks/quality/fit_rulings.py writes weights.json.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from data.korean.dates import today
from data.korean.modality import negations
from data.korean.morphemes import analyse, is_verb, words
from data.korean.quantities import quantities
from data.vocabulary.matcher import Floats
from data.vocabulary.synonyms import synonyms
from workflow.search.message import read_message
from workflow.search.searcher import Searcher
from workflow.search.tuning import Network

FILE = Path(__file__).with_name("weights.json")
_CANDIDATES, _TIE = 5, 1  # of rulings within these log-odds of the best, the first wins
_FRAMES = (  # what is asked, and what it is asked of
    r"야만? ?[하합함해되돼됩됨할될]|필수|필요|의무\?|대상(?=[인이입?])",
    r"(?:않아|안 ?\S+)도 ?[되돼됩됨될괜]|생략",
    r"도 ?[되돼됩됨될괜문]|가능|수 있",
    r"얼마|몇|며칠|언제|기한|기간$|주기|한도",
    r"어디|누구|누가",
    r"사전|\b(?:미리|먼저|전에?\b)",
    r"사후|나중|\b(?:이?후|뒤)",
    r"\b(?:다른|타|딴|모든)",
    r"받[아은는으을]|수[령취탁]|접수|[로게테]부터|[게테]서|빌[리릴려](?! ?[주줘줄드])|차[입용]",
)
_ROLE = re.compile(r"([가-힣]{2,}?)(?:([이가])|(에게서|한테서|으?로부터)|(에게|한테|께))(?= )")
_FRAMING = re.compile(r"\d.*|[원때시]|짜리|어치|상당|가능|여부|괜찮다|궁금하다|얼마|며칠|동안")
_IMPLIED = ("고객", "직원", "임직원")  # staff leave these out, and mean them
Differences = tuple[Floats, list[str], Floats]  # flags, the words of one side only, and their rows


class Gist(NamedTuple):
    vector: Floats
    facts: list[object]  # what must be equal: figures and cited articles
    frames: list[int]
    roles: dict[str, int | None]
    forms: list[str]
    vectors: Floats  # one for each form
    asking: set[str]  # the forms of the question itself, without its story
    letters: str


class Weights(msgspec.Struct):
    flags: Network
    word: Network
    forms: dict[str, float]  # added to a word's cost: a question rarely turns on 여쭙다
    line: float = 0

    def odds(self, flags: Floats, forms: list[str], rows: Floats) -> float:
        costs = self.word(rows) + [self.forms.get(f, 0) for f in forms] if forms else np.zeros(0)
        return float(self.flags(flags[None])[0] - np.logaddexp(0, costs).sum()) - self.line


_weights = cache(lambda: msgspec.json.decode(FILE.read_bytes(), type=Weights))
# Reading a ruling's question is most of the work, so it is done once for each generation.
_GISTS: WeakKeyDictionary[Searcher, dict[str, Gist]] = WeakKeyDictionary()


def same_question(searcher: Searcher, question: str, ruled: Sequence[str]) -> int | None:
    """The place in `ruled` that means the same, if any does."""
    if not ruled:
        return None
    known = _GISTS.setdefault(searcher, {})
    known.update({each: read_gist(searcher, each) for each in ruled if each not in known})
    asked, gists = read_gist(searcher, question), [known[each] for each in ruled]
    cosines = np.array([gist.vector for gist in gists]) @ asked.vector
    nearest = sorted(np.argsort(-cosines, kind="stable")[:_CANDIDATES].tolist())
    odds = {n: _weights().odds(*found) for n in nearest if (found := differences(asked, gists[n]))}
    return next((n for n in odds if odds[n] > max(0, max(odds.values()) - _TIE)), None)


def read_gist(searcher: Searcher, question: str) -> Gist:
    message, read, embed = read_message(question), searcher.vocabulary.read, searcher.matcher.embed
    text, asking = message.text, " ".join(each for each, share in message.weighted if share == 1)
    forms = [form for word in analyse(words(text)) for form in word if not _FRAMING.fullmatch(form)]
    cited = {(each.evidence_id, each.pinpoint) for each in searcher.citer.cite(text, today())}
    return Gist(
        embed(read(message.weighted).matchable),
        [{(figure.amount, figure.bound) for figure in quantities(text)}, cited],
        [len(negations(text)), *(bool(re.search(frame, asking)) for frame in _FRAMES)],
        {found[1]: found.lastindex for found in _ROLE.finditer(text)},
        forms,
        np.array([embed(read([(form, 1)]).matchable) for form in forms]),
        {form for word in analyse(words(asking)) for form in word},
        "".join(words(text)),
    )


def differences(asked: Gist, ruled: Gist) -> Differences | None:
    """None where they cannot be the same, whatever else they share."""
    if asked.facts != ruled.facts or not (asked.forms and ruled.forms) or _swapped(asked, ruled):
        return None
    recast = any(ruled.roles.get(noun, role) != role for noun, role in asked.roles.items())
    flags = np.array([recast, *np.not_equal(asked.frames, ruled.frames)], np.float32)
    unsaid = dict([*_unsaid(asked, ruled, 0), *_unsaid(ruled, asked, 1)])
    return flags, list(unsaid), np.array(list(unsaid.values()), np.float32)


def _unsaid(one: Gist, other: Gist, side: int) -> Iterator[tuple[str, list[object]]]:
    """Signals for each word of one that the other has in no spacing."""
    said, spare = [True, *_said(one, other), True], np.logical_not(_said(other, one))
    equal = np.equal.outer(np.array(["", *one.forms, ""]), np.array(["", *other.forms, ""]))
    in_place = (equal[:-2, :-2] | equal[2:, 2:]) & spare  # beside the same neighbour
    both = [side, one.vector @ other.vector, *np.log1p([said.count(False), spare.sum(), len(said)])]
    for n, (form, vector) in enumerate(zip(one.forms, one.vectors, strict=True)):
        if not said[n + 1]:
            near = [(other.vectors[at] @ vector).max(initial=0) for at in (..., spare, in_place[n])]
            near += [vector @ one.vector, vector @ other.vector]
            near.append(any(form in synonyms(f) or f in synonyms(form) for f in other.forms))
            near.append(np.mean([letter in other.letters for letter in form]))
            place = [form in one.asking, n + 1 == len(one.forms), said[n], said[n + 2]]
            yield form, [*both, *near, *place, is_verb(form), len(form) == 1, form in _IMPLIED]


def _said(one: Gist, other: Gist) -> list[bool]:
    return [form in other.forms or (len(form) > 1 and form in other.letters) for form in one.forms]


def _swapped(one: Gist, other: Gist) -> bool:
    """The same words in each other's places: 업무 자료 and 개인 메일, 개인 자료 and 업무 메일."""
    ours, theirs = set(pairwise(one.forms)), set(pairwise(other.forms))
    moved, new = ours - theirs, theirs - ours
    same_words = {*one.forms} == {*other.forms} and len(one.roles) == len(other.roles)
    crossed = any((a, y) in new and (b, x) in new for a, x in moved for b, y in moved)
    return crossed or (same_words and one.roles != other.roles)
