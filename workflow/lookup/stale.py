"""Rules that cite an article which was deleted or does not exist."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Literal, get_args

from pydantic import BaseModel, Field

from data.citations.citer import Citer
from data.citations.spotting import FORMER
from data.law.library import Entry
from data.law.provision import ID_SEPARATOR, Provision, pinpoint
from data.law.source import Authority
from data.versions.notices import repeal_notice
from data.versions.successors import repealed_acts, successors
from workflow.lookup.citing_rules import CitingRule, is_live_rule

Fault = Literal["deleted", "no_such_article", "no_such_paragraph"]
_FAULTS: dict[str, Fault] = {fault: fault for fault in get_args(Fault)}
_CALLED_FORMER = re.compile(f"{FORMER}[가-힣 ]{{2,20}}?법")  # 종전의 「증권거래법」


class StaleCitation(BaseModel):
    rule: CitingRule
    text: str = Field("", description="The citation, as the rule writes it")
    target: str = Field(description="An evidence id, which may not exist, or a repealed Act")
    target_pinpoint: str
    status: Fault
    successors: list[str]
    message: str


class StaleReply(BaseModel):
    as_of: date
    citations: list[StaleCitation]


def stale(citer: Citer, as_of: date) -> StaleReply:
    """The firm's own rules come first. A gap in our copy of a source is not the rule's fault."""
    library = citer.library
    rules = [e for e in library.entries if e.covers(as_of) and is_live_rule(library, e)]
    found = {
        (each.rule.evidence_id, each.rule.pinpoint, each.target, each.message): each
        for entry in rules
        for each in _stale_citations(citer, entry, as_of)
    }
    ordered = sorted(found.values(), key=lambda each: each.rule.authority != Authority.FIRM_RULE)
    return StaleReply(as_of=as_of, citations=ordered)


def _stale_citations(citer: Citer, entry: Entry, as_of: date) -> Iterator[StaleCitation]:
    library = citer.library
    rule = library.load(entry)
    for cited in citer.cite(rule.text, as_of, within=rule):
        if cited.status not in _FAULTS or cited.evidence_id == rule.evidence_id:
            continue
        if cited.former or cited.citation_id == "제0조":  # deliberate, or a blank in a form
            continue
        target = library.entry(cited.evidence_id, as_of) if cited.evidence_id else None
        yield StaleCitation(
            rule=CitingRule.of(library, entry, _pinpoint_at(rule, cited.start)),
            text=cited.text,
            target=cited.evidence_id or f"{cited.source}{ID_SEPARATOR}{cited.citation_id}",
            target_pinpoint=cited.pinpoint,
            status=_FAULTS[cited.status],
            successors=successors(library.load(target)) if target and target.deleted else [],
            message=cited.message,
        )
    for repeal, acts in repealed_acts(_CALLED_FORMER.sub("", rule.text), as_of):
        yield StaleCitation(
            rule=CitingRule.of(library, entry, ""),
            target=", ".join(acts),
            target_pinpoint="",
            status="deleted",
            successors=[],
            message=repeal_notice(repeal, acts),
        )


def _pinpoint_at(rule: Provision, offset: int) -> str:
    paths = (path for path in rule.paths() if path[-1].start <= offset < path[-1].end)
    return pinpoint(next(paths, ()))
