"""What comparing two Rules gives: each part of ours, set beside the same part of theirs."""

from dataclasses import dataclass
from enum import StrEnum

from data.korean.figures import Figure


class Part(StrEnum):
    FIGURE = "수치"
    BOUND = "경계"
    START = "기산점"
    FORCE = "허용ㆍ금지ㆍ의무"
    CONDITION = "조건"
    EXCEPTION = "예외"
    PARTY = "주체ㆍ상대방"
    PENALTY = "제재"
    WORD = "문언"


class Outcome(StrEnum):
    SAME = "same"
    LOOSE = "loose"  # theirs has other words there, which is most often harmless
    OPEN = "open"  # theirs has nothing to set beside it
    LAXER = "laxer"  # ours allows more, or demands less
    STRICTER = "stricter"
    OTHER = "other"  # it differs, in neither direction


@dataclass(frozen=True, slots=True)
class Aligned:
    part: Part
    outcome: Outcome
    ours: str
    theirs: str = ""
    how: str = ""  # which reading gave the outcome, for the fitted score to weigh
    figures: tuple[Figure, Figure] | None = None

    @property
    def differs(self) -> bool:
        return self.outcome not in (Outcome.SAME, Outcome.LOOSE, Outcome.OPEN)


@dataclass(frozen=True, slots=True)
class Comparison:
    parts: tuple[Aligned, ...]

    @property
    def differences(self) -> list[Aligned]:
        return [each for each in self.parts if each.differs]

    @property
    def unaccounted(self) -> list[Aligned]:
        return [each for each in self.parts if each.outcome is Outcome.OPEN]

    @property
    def suspects(self) -> list[Aligned]:
        """The parts that may be what is wrong with it, likeliest first."""
        loose = [each for each in self.parts if each.outcome is Outcome.LOOSE]
        return [*self.differences, *self.unaccounted, *loose]

    @property
    def outcome(self) -> Outcome:
        """One laxer part makes the whole laxer. It is the same only if every part is."""
        found = {each.outcome for each in self.parts}
        order = (Outcome.LAXER, Outcome.OTHER, Outcome.STRICTER, Outcome.OPEN)
        return next((each for each in order if each in found), Outcome.SAME)
