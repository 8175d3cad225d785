"""Declined questions cite nothing, so they are grouped by what the matcher takes them to mean."""

from collections.abc import Sequence

import numpy as np

from data.vocabulary.matcher import WIDTH
from workflow.search.message import read_message
from workflow.search.searcher import Searcher

_ONE_SUBJECT = 0.6  # a cosine; it only groups a list, and is not fitted


def by_subject(searcher: Searcher, questions: Sequence[str]) -> list[list[int]]:
    """Groups of places, the largest first. Each question joins the nearest group's first."""
    firsts = np.zeros((len(questions), WIDTH), np.float32)
    groups: list[list[int]] = []
    for place, question in enumerate(questions):
        wording = searcher.vocabulary.read(read_message(question).weighted)
        vector = searcher.matcher.embed(wording.matchable)
        cosines = firsts[: len(groups)] @ vector
        if groups and cosines.max() >= _ONE_SUBJECT:
            groups[cosines.argmax()].append(place)
        else:
            firsts[len(groups)] = vector
            groups.append([place])
    return sorted(groups, key=len, reverse=True)
