"""How far a model's choice is followed."""

from collections.abc import Sequence
from dataclasses import dataclass

from data.korean.sentences import Span
from workflow.answer.choice import Choice
from workflow.answer.question import Findings
from workflow.answer.shortlist import Option, Shortlist, quote_of
from workflow.answer.verdicts import objection_to, reads_as_leave
from workflow.evidence.citations import Link
from workflow.evidence.reader import Reader
from workflow.evidence.selection import select_links
from workflow.replies import Verdict
from workflow.search.searcher import Searcher

# Log-odds from the line of declining. Only between these may a model overrule code.
_HOPELESS, _WELL_MATCHED = -3.0, 1.0
_RIVALS, _RIVAL_GAP = 3, 5.0  # the gap is in log-odds below the best


@dataclass(frozen=True)
class Decision:
    links: Sequence[Link]  # none: no grounds
    verdict: Verdict | None = None
    chosen: Sequence[Option] = ()
    conditions: Sequence[Span] = ()  # of the chosen clauses, those on which the answer turns
    undecided: bool = False  # the model found that nothing decides
    objection: str | None = None  # why its verdict was refused; for the trace alone


def is_worth_asking(searcher: Searcher, findings: Findings) -> bool:
    if findings.links:
        return True
    return bool(findings.inquiry.wording.topics) and _margin(searcher, findings) >= _HOPELESS


def decide(
    searcher: Searcher,
    findings: Findings,
    likeliest: Sequence[Option],
    shortlist: Shortlist,
    choice: Choice,
) -> Decision:
    inquiry, margin = findings.inquiry, _margin(searcher, findings)
    if choice.verdict == "none":
        stands = margin >= _WELL_MATCHED or inquiry.names.provisions
        return Decision(findings.links if stands else (), undecided=True)
    chosen = [shortlist.options[handle] for handle in choice.deciding]
    if not chosen:
        return Decision(findings.links, objection="it chose no clause")
    near = rivals(findings, likeliest)
    objection = objection_to(choice.verdict, chosen, near, inquiry, margin >= _WELL_MATCHED)
    # With no verdict over it, a leave that opened the answer would still read as a yes.
    if objection and (not findings.links or choice.verdict == "allowed" or reads_as_leave(chosen)):
        return Decision(findings.links, objection=objection)
    reader = Reader(searcher, inquiry)
    quotes = [quote_of(option, findings, reader) for option in chosen]
    links = select_links(searcher, inquiry, findings.ranked, quotes)
    displaced = links[0].quote.provision.evidence_id != chosen[0].provision.evidence_id
    if displaced and choice.verdict != "prohibited":
        objection = objection or "a stricter rule than the chosen one applies"
    provisions = {option.provision.evidence_id for option in chosen}
    laxer = any(link.laxer_than for link in links if link.quote.provision.evidence_id in provisions)
    if laxer and choice.verdict != "prohibited":
        objection = objection or "the chosen rule is laxer than the law"
    if objection:
        return Decision(links, objection=objection)
    conditions = [
        span
        for option, span in (shortlist.conditions[handle] for handle in choice.conditions)
        if option.provision.evidence_id in provisions
    ]
    return Decision(links, choice.verdict, chosen, conditions)


def rivals(findings: Findings, likeliest: Sequence[Option]) -> list[Option]:
    """Code's likeliest clauses, which a verdict may not contradict."""
    remote = {hit.evidence_id for hit in findings.ranked if hit.score < -_RIVAL_GAP}
    others = (each for each in likeliest[1:] if each.provision.evidence_id not in remote)
    return [likeliest[0], *others][:_RIVALS]


def _margin(searcher: Searcher, findings: Findings) -> float:
    rules = [hit for hit in findings.ranked if hit.clauses]
    return max(searcher.margin(findings.leading), searcher.margin(rules))
