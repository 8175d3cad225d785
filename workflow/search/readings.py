"""What can be said of a rule's clauses before any question is asked."""

import math
import re
from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from data.index.catalog import Body
from data.index.clauses import Bags, bags_of
from data.law.provision import Kind, Path, Provision, pinpoint
from data.law.source import Authority, Source
from data.vocabulary.matcher import Floats, Matcher
from workflow.search.tuning import Tuning

_AUTHORITIES = (
    Authority.STATUTE,
    Authority.DECREE,
    Authority.NOTICE,
    Authority.ASSOCIATION_RULE,
    Authority.ASSOCIATION_MODEL,
)
_DEFINES = re.compile(r"^.{0,12}?[\"“][^\"“”]{1,30}[\"”] ?(?:이란|란|이?라 ?함은)")


class Reading(NamedTuple):
    provision: Provision
    known: bool  # to training
    bags: Bags
    vectors: Floats  # a row for each clause
    form: Floats  # and its signals
    defining: list[bool]
    passages: list[int]  # the passage that it begins in


def reading_of(body: Body, source: Source, matcher: Matcher, tuning: Tuning) -> Reading:
    provision = body.provision
    bags = bags_of(provision, body.clause_terms)
    starts = [start for start, _ in body.spans]
    known = tuning.knows(provision.source)
    whole = [
        *(known and source.authority is authority for authority in _AUTHORITIES),
        not known,
        provision.kind is Kind.ANNEX,
        provision.kind is Kind.ADDENDUM,
        "정의" in provision.title,
        math.log(len(bags.paths)),
        math.log1p(tuning.asked.get(provision.evidence_id, 0)),
        math.log1p(tuning.asked.get(provision.source, 0)),
    ]
    form = [
        [
            *whole,
            math.log1p(tuning.asked.get(clause_name(provision, path), 0)),
            len(path) > 1,
            len(path) > 2,
            bool(path and path[-1].children),
            number == 0,
            math.log1p(len(own)),
        ]
        for number, (path, own) in enumerate(zip(bags.paths, bags.own, strict=True))
    ]
    defining = [defines(provision, path) for path in bags.paths]
    passages = [bisect_right(starts, path[-1].start) - 1 if path else 0 for path in bags.paths]
    return Reading(
        provision,
        known,
        bags,
        bags.vectors(matcher),
        np.array(form, np.float32),
        defining,
        passages,
    )


def defines(provision: Provision, path: Path) -> bool:
    """Whether it says what a term means, or is an item of a clause that does."""
    return any(_DEFINES.match(provision.text[c.start : c.end]) for c in path)


def clause_name(provision: Provision, path: Path) -> str:
    return f"{provision.evidence_id} {pinpoint(path)}"
