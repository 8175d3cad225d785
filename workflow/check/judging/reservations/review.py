"""The last look at a match. A reservation never refutes: it only withholds the match."""

from collections.abc import Callable, Iterator

from workflow.check.judging.findings import Finding, Scene
from workflow.check.judging.reservations.match import Match
from workflow.check.judging.reservations.periods import other_start
from workflow.check.judging.reservations.rivals import (
    bracketed_case,
    general_rule,
    other_figure,
    other_item,
    other_limit,
    other_rule,
)
from workflow.check.judging.reservations.wording import (
    added_condition,
    exception_denied,
    other_base,
    other_force,
    other_party,
    strange_word,
    turned_round,
)

_TESTS: tuple[Callable[[Match], Iterator[str]], ...] = (
    other_start,
    other_party,
    exception_denied,
    added_condition,
    other_force,
    other_item,
    general_rule,
    other_figure,
    other_limit,
    other_base,
    other_rule,
    bracketed_case,
    turned_round,
    strange_word,
)


def reservation(scene: Scene, finding: Finding) -> str | None:
    """What keeps a finding of `match` from standing, in Korean."""
    if not finding.fits or finding.fits[0].rule.provision.case:
        return None
    match = Match(scene, finding.fits)
    return next((reason for test in _TESTS for reason in test(match)), None)
