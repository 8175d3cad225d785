"""The kinds of penalty, and the words by which a text or a question is about one."""

import re
from enum import StrEnum


class Penalty(StrEnum):
    PRISON = "징역"
    FINE = "벌금"
    ADMINISTRATIVE_FINE = "과태료"
    SURCHARGE = "과징금"


PENALTY = re.compile("|".join(Penalty))
ABOUT_PENALTY = re.compile(f"{PENALTY.pattern}|처벌|벌칙|형사|형량|감옥")


def penalties_in(text: str) -> frozenset[Penalty]:
    return frozenset(map(Penalty, PENALTY.findall(text)))
