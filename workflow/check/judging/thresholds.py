"""How much of a claim's wording a rule must cover before it may decide. See docs/checking.md."""

from typing import NamedTuple


class Needed(NamedTuple):
    cited: float  # where the writer named the provision
    found: float  # where search did

    def of(self, cited: bool) -> float:
        return self.cited if cited else self.found


FIGURE_AGREES = Needed(0.5, 0.62)
FIGURE_DIFFERS = Needed(0.52, 0.7)
FORCE_AGREES = Needed(0.66, 0.74)
FORCE_DIFFERS = Needed(0.56, 0.72)
LEAVE_AGREES = Needed(0.72, 0.8)  # a wrong "allowed" is the worst outcome
STATEMENT_AGREES = Needed(0.7, 0.78)

NEAR_WORDING = 0.9  # where only a "not", or "must" for "must not", sets the two apart
CASE_AGREES = 0.9

SETTLED = 0.9  # the cited provision fits so well that no search is needed

# In units of rank, which is coverage plus small bonuses.
OTHER_FIGURE_LEAD = 0.1  # a different figure must lead an equal one by this much
RIVAL = 0.06  # a rule this close behind the best one has a say
OFF_THE_POINT = 0.22  # a rule this far behind the best one has none

ELSEWHERE = 0.6  # coverage by another article, before the cited one is called wrong
ELSEWHERE_LEAD = 0.16
