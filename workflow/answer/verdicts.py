"""What the Rules must show before a model's verdict may stand. A wrong `allowed` is the worst."""

import re
from collections.abc import Sequence

from data.korean.conditions import Proviso, conditions
from data.korean.figures import figures_in
from data.korean.modality import Modality, negations, stances
from data.korean.morphemes import analyse, is_verb, words
from data.korean.parties import mentions
from data.law.rule import Rule, RuleKind
from workflow.answer.shortlist import Option
from workflow.replies import Verdict
from workflow.search.inquiry import Inquiry

_ASKS_A_FACT = re.compile(r"몇|며칠|얼마|언제|어떻게|어떤|무엇|뭐|누가|사례|판례")
_REFUSES = re.compile(r"거절하|거부하")


def objection_to(
    verdict: Verdict,
    chosen: Sequence[Option],
    near: Sequence[Option],
    inquiry: Inquiry,
    well_matched: bool,
) -> str | None:
    asked = inquiry.message.text
    if verdict == "prohibited":
        forbids = any(_can_forbid(rule, asked) for option in chosen for rule in option.rules)
        return None if forbids else "no chosen clause forbids"
    if verdict == "allowed":
        if not well_matched or inquiry.message.earlier:
            return "code cannot tell what the leave is for"
        return _against_leave(chosen, near, asked)
    if verdict == "informational" and not _asks_leave(asked):
        return None
    # Under any label, what reads as a yes may not pass over a ban.
    for option in (chosen[0], near[0]):
        if _bans_flatly(option, asked):
            return f"{option.provision.evidence_id} is a ban that nothing lifts"
    if reads_as_leave(chosen) and any(
        _bans_flatly(option, asked) for option in near if option not in chosen
    ):
        return "it passes over a ban"
    if verdict == "conditional" and not any(option.rules for option in chosen):
        return "a judgment sets no condition"
    return None


def reads_as_leave(chosen: Sequence[Option]) -> bool:
    """An exception does not, since an opening gives its rule first."""
    main = [rule for rule in chosen[0].rules[:1] if not rule.sets_aside]
    return any(rule.force and rule.force.lenient for rule in main)


def _asks_leave(asked: str) -> bool:
    return any(each.modality is not Modality.OBLIGES for each in stances(asked)) and not (
        _ASKS_A_FACT.search(asked[-30:])
    )


def _can_forbid(rule: Rule, asked: str) -> bool:
    """A duty forbids doing otherwise, and a limit going past it."""
    if rule.force in (Modality.FORBIDS, Modality.OBLIGES) or _REFUSES.search(rule.act.bare):
        return not (rule.sets_aside and rule.force and rule.force.lenient)
    only = any(condition.kind is Proviso.ONLY for condition in rule.conditions)
    return only or bool(rule.all_figures and figures_in(asked))


def _bans_flatly(option: Option, asked: str) -> bool:
    """A ban on acting without consent is flat for one who asks about acting without it."""
    without = any(kind is Proviso.WITHOUT for kind, _, _ in conditions(asked, 0, len(asked)))

    def is_flat(rule: Rule) -> bool:
        lifted_by = {condition.kind for condition in rule.conditions}
        unmet = without and Proviso.WITHOUT in lifted_by and not rule.exceptions
        return rule.kind is RuleKind.BAN and not rule.sets_aside and (rule.is_flat_ban or unmet)

    return any(map(is_flat, option.rules[:1]))


def _against_leave(chosen: Sequence[Option], near: Sequence[Option], asked: str) -> str | None:
    # Code cannot tell that a ban is about something else, so one near the top is never argued away.
    for option in (*chosen, *near):
        for rule in option.rules:
            if Modality.FORBIDS in (rule.force, rule.sets_aside and rule.sets_aside.force):
                return f"{option.provision.evidence_id} forbids"
    if any(rule.force is Modality.OBLIGES for each in (*chosen, near[0]) for rule in each.rules):
        return "a duty comes with it"
    if chosen[0].provision.evidence_id != near[0].provision.evidence_id:
        return "the leave is not in the likeliest provision"
    if not any(_covers(rule, asked) for rule in chosen[0].rules):
        return "the clause does not plainly permit what was asked"
    return None


def _covers(leave: Rule, asked: str) -> bool:
    """Whether a leave is unconditional, is the asker's to use, and is for every act asked about."""
    if not (leave.force and leave.force.lenient) or leave.sets_aside or leave.exceptions:
        return False
    if leave.delegates or any(each.kind is not Proviso.EVEN for each in leave.conditions):
        return False
    if any(party.is_authority for party in leave.parties):  # a regulator's power
        return False
    text = " ".join(rule.words.text for rule in leave.lineage)
    # A figure that only the asker gives may be past the limit, and a 없이 may undo the leave.
    if {each.amount for each in figures_in(asked)} - {each.amount for each in leave.all_figures}:
        return False
    if len(negations(asked)) > len(negations(text)) + (leave.force is Modality.EXEMPTS):
        return False
    asks = [stance for stance in stances(asked) if stance.modality.lenient]
    acts = [_last_act(asked[: stance.start]) for stance in asks]
    same_force = all(stance.modality is leave.force for stance in asks)
    return bool(acts) and same_force and all(act and act in leave.act.bare for act in acts)


def _last_act(text: str) -> str:
    """Korean names the act last."""
    forms = [form for forms in analyse(words(text)) for form in forms if not mentions(form)]
    return "".join(form[:-1] if is_verb(form) else form for form in forms[-1:])
