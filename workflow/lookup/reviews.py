"""The firm's rules that a change touches: those that cite it, and those on the same matter."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from pydantic import BaseModel, Field

from data.law.library import Library
from data.law.source import Authority
from workflow.conflicts.pairs import Pair, Pairs, Relation
from workflow.lookup.changes import CHANGE_LABELS, Change
from workflow.lookup.citing_rules import CitingRule


class Review(BaseModel):
    rule: CitingRule
    law: str = Field(description="The evidence id of the provision that changed")
    laxer: bool = Field(description="Whether this change leaves the rule laxer than the law")
    reason: str


def reviews_of(
    library: Library, found: Sequence[Change], pairs: Pairs | None, day: date
) -> Iterator[Review]:
    """Of the rulebooks as they stand on `day`."""
    paired: dict[str, dict[str, CitingRule]] = defaultdict(dict)
    for pair in pairs.all(day) if pairs and found else ():
        if entry := library.entry(pair.evidence_id, day):
            paired[pair.law][pair.evidence_id] = CitingRule.of(library, entry, "")
    for change in found:
        citing = [rule for rule in change.cited_by if rule.authority is Authority.FIRM_RULE]
        cited_by = {rule.evidence_id for rule in citing}
        alike = [rule for key, rule in paired[change.evidence_id].items() if key not in cited_by]
        for how, rules in (("인용한", citing), ("같은 사항을 정한", alike)):
            for rule in rules:
                yield _review(rule, how, change, pairs, day)


def _review(rule: CitingRule, how: str, change: Change, pairs: Pairs | None, day: date) -> Review:
    def laxer_on(when: date) -> Pair | None:
        its = pairs.of(rule.evidence_id, when) if pairs else ()
        return next(
            (p for p in its if (p.law, p.relation) == (change.evidence_id, Relation.LAXER)), None
        )

    start = change.effective_date or day
    reason = f"{how} {change.name} {CHANGE_LABELS[change.change]}, {start} 시행"
    reason += " 예정" if change.pending else ""
    now = laxer_on(max(start, day))
    is_new = now is not None and laxer_on(start - timedelta(days=1)) is None
    if now:
        since = "시행 후" if is_new else "시행 전부터"
        reason += f". {since} 법규보다 느슨해 보입니다({now.difference})."
    return Review(rule=rule, law=change.evidence_id, laxer=is_new, reason=reason)
