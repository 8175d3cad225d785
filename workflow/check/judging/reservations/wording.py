"""Parties, conditions, exceptions and force: what a claim adds to its rule or drops."""

import re
from collections.abc import Iterator
from itertools import pairwise

from data.korean.figures import Measure
from data.korean.modality import Modality
from workflow.check.evidence.sentences import plain
from workflow.check.judging.contrasts import contrast
from workflow.check.judging.negations import ends_negatively, negated
from workflow.check.judging.reservations.match import CLAUSE, OR, Match
from workflow.check.judging.reservations.parties import miscast
from workflow.check.reading.shape import Method

_NO_EXCEPTION = re.compile(
    r"예외 ?없이|어떠?[한떤] 경우|무조건|항상|언제나|전면|일절|관계없이|상관없이|무관하게|불문"
    r"|(?<![가-힣])모든 "
)
_EVEN_IF = re.compile(
    r"(?:[더이]라도|경우에도|때에도|없이도|[있없했았었되]어도|[가-힣](?<![손피침방])[해돼]도|[않받]아도)"
    r" (?![된됩무괜])"
)
_HAS_EXCEPTIONS = re.compile(r"다만|제외|정당한(?:사유|이유)|외에는|불구하고")
_ONLY_IF = re.compile(r"(?:경우|때)에?만 |에 한[해하]|[아어여해쳐]야만? (?![하한합함할되된됩])")
_NEED_ONLY = re.compile(r"면 (?:된다|됩니다|됨)")
_NO_MORE = re.compile(r"(?<![가-힣\d])[가-힣]{2,12}(?<![지다미안까])만 ")
_UNLESS = re.compile(r"없으면|없는(?:한|경우)")
_LEFT_OUT = re.compile(r"\(([^()]{2,60})[은는을를] 제외한다\)")
_INCLUDES = re.compile(r"포함|[가-힣]{2}도 ")
_INSISTS = re.compile(r"반드시|의무적|필수|무조건")
_AUTHORITY_ACTS = re.compile(r"(?:위원회|금융위|증선위|원장|금감원|법원|거래소|협회)[은는이가] ")
_MUST = re.compile(r"야만? ?[하한합함]")
_AND = re.compile(r"[가-힣 ]{0,5}?(?:이고|이며|이면서|으로서)")
_DEEMED = re.compile(r"것으로 [가-힣]{2,5}[.\s]*$")
_WITHOUT = re.compile(r"(?<!지체 )(?<!지체)없[이어더]|않[아더]|관계없이")
_LEAVE = re.compile(r"동의|승인|허가|인가|승낙|허락")
_BASE = re.compile(r"(?P<of>[가-힣]+)(?<![은는이가을를에서로면고의]) (?P<whole>[가-힣]+)의 $")
_OPPOSITES = [
    (re.compile(one), re.compile(other))
    for one, other in [
        (r"[을를] 포함(?:하[여고]|해|한) ", r"[을를은는] (?:제외(?:하[고여]|한)|빼고|뺀) "),
        (r"미리|사전에| 전에|앞서", r"사후에?| 이?후에| 뒤에|나중에"),
        (r"전부[를가]", r"일부[를가만]"),
    ]
]


def other_party(match: Match) -> Iterator[str]:
    parties = [miscast(match.body, fit.rule) for fit in match.fits]
    if all(parties):
        yield f"조문에서 ‘{parties[0]}’이(가) 맡는 역할이 글과 달라 보입니다."
    swaps = [contrast(match.body, fit.rule) for fit in match.fits]
    if all(swaps) and swaps[0]:
        yield f"조문에는 ‘{swaps[0][0]}’ 대신 ‘{swaps[0][1]}’이(가) 있습니다."


def exception_denied(match: Match) -> Iterator[str]:
    """예외 없이 and 의무가 있어도, where the rule has a proviso or a condition."""
    claim, body = match.scene.claim, match.body
    sweeping = _NO_EXCEPTION.search(body)
    unsaid = sweeping and plain(sweeping[0]) not in match.paragraphs
    if sweeping and unsaid and _HAS_EXCEPTIONS.search(match.paragraphs):
        yield f"조문에는 예외가 있어 ‘{sweeping[0].strip()}’은(는) 확인하지 못했습니다."
    for even in _EVEN_IF.finditer(body):
        case = match.nouns(even.start() - CLAUSE, even.end())
        lenient = claim.force and claim.force.lenient and match.lacking(case, match.held)
        proviso = match.words_in(match.paragraphs.partition("다만")[2])
        in_proviso = len(match.lacking(case, proviso)) < len(case) and not _excepted(match)
        unless = any(negated(match.scene, fit)[1] for fit in match.fits)
        unless |= "있" in even[0] and bool(_UNLESS.search(match.paragraphs))
        if unless or lenient or in_proviso:
            yield f"‘{even[0].strip()}’ 앞의 경우에도 적용되는지 확인하지 못했습니다."
    for fit in match.fits if _INCLUDES.search(body) and "제외" not in body else ():
        for left_out in _LEFT_OUT.findall(fit.rule.provision.text):
            if len(plain(left_out)) > 2 and plain(left_out) in plain(body):
                yield f"조문은 ‘{left_out}’을(를) 제외합니다."


def _excepted(match: Match) -> bool:
    return any(fit.rule.exception for fit in match.fits)


def added_condition(match: Match) -> Iterator[str]:
    """동의를 받아야 철회할 수 있다, where the rule asks for no consent."""
    for only in _ONLY_IF.finditer(match.body):
        condition = match.nouns(only.start() - CLAUSE, only.start() + 1)[-2:]
        if strange := match.lacking(condition, match.held):
            yield f"글이 붙인 조건(‘{strange[-1].form}’)을 조문에서 확인하지 못했습니다."
    enough = _NEED_ONLY.search(match.body) and not _excepted(match)
    if enough and (sole := _NO_MORE.search(match.body)) and plain(sole[0]) not in match.paragraphs:
        yield f"‘{sole[0].strip()}’으로 충분한지 확인하지 못했습니다."
    asked = [noun for noun in match.nouns() if _LEAVE.fullmatch(noun.form)]
    spoken = "|".join(each for fit in match.fits for each in fit.rule.said)
    if strange := [noun for noun in asked if noun.form not in spoken]:
        yield f"‘{strange[0].form}’에 관한 조건을 조문에서 확인하지 못했습니다."


def other_force(match: Match) -> Iterator[str]:
    """One must use a right in time, but an authority need not use its power."""
    ours, body = match.scene.claim.force, match.body
    theirs = {fit.rule.force for fit in match.fits}
    insists = _INSISTS.search(body) or _AUTHORITY_ACTS.search(body)
    # Read from the words, since a power to fine has the force of a ban.
    spoken = " ".join(f"{fit.rule.lead_in} {fit.rule.words}" for fit in match.fits)
    if insists and _MUST.search(body[-12:]) and "수 있다" in spoken and not _MUST.search(spoken):
        yield "조문은 ‘할 수 있다’고 정할 뿐입니다."
    unbounded = any(figure.bound and not slot.figure.bound for figure, _, slot in match.pairs)
    if ours is Modality.PERMITS and theirs == {Modality.OBLIGES} and unbounded:
        yield "조문은 한도가 아니라 의무를 정합니다."


def strange_word(match: Match) -> Iterator[str]:
    """A noun that the provision lacks is something that it does not say: 전화로 통보."""
    if match.scene.shape.method not in (Method.FIGURES, Method.WORDS):
        return  # a worked example has words of its own
    known = match.held
    for fit in match.fits:
        known |= match.words_in("|".join(fit.rule.background))
    ends = [figure.quantity.end for figure, _, _ in match.pairs]
    strange = match.lacking(match.nouns(max(ends)), match.held) if ends else []
    strange += match.lacking(match.nouns(), known)
    if strange:
        yield f"‘{strange[0].form}’에 관한 내용을 조문에서 확인하지 못했습니다."


def other_base(match: Match) -> Iterator[str]:
    """이사 총수의 3분의 2, where the rule takes its share of 위원 총수."""
    for figure, _, slot in match.pairs:
        ours, theirs = _BASE.search(figure.before), _BASE.search(slot.figure.before)
        if figure.measure is not Measure.RATIO or not (ours and theirs):
            continue
        alike = ours["of"] in theirs["of"] or theirs["of"] in ours["of"]
        if ours["whole"] == theirs["whole"] and not alike:
            yield f"조문이 정한 비율의 기준은 ‘{theirs['of']} {theirs['whole']}’입니다."


def turned_round(match: Match) -> Iterator[str]:
    """Small words with a large effect, which no content word shows."""
    body, scene = match.body, match.scene
    spoken = " ".join(f"{fit.rule.lead_in} {fit.rule.words}" for fit in match.fits)
    for pair in _OPPOSITES:
        for ours, theirs in (pair, pair[::-1]):
            said, meant = ours.search(body), theirs.search(spoken)
            if said and meant and not (theirs.search(body) or ours.search(spoken)):
                yield f"조문에는 ‘{said[0].strip()}’ 대신 ‘{meant[0].strip()}’이(가) 있습니다."
    if scene.shape.method is not Method.FIGURES or not match.pairs:
        return
    if _DEEMED.search(body):
        turned = all(ends_negatively(body) != ends_negatively(f.rule.words) for f in match.fits)
        if turned or match.lacking(match.nouns()[-1:], match.words_in(plain(spoken))):
            yield "무엇으로 보는지가 조문과 달라 보입니다."
    if _WITHOUT.search(body) and all(negated(scene, fit)[0] for fit in match.fits):
        yield "조문이 정한 조건을 글은 뺍니다."
    for (first, fit, one), (second, same, two) in pairwise(match.pairs):
        between = body[first.quantity.end : second.quantity.start]
        if fit is same and one is not two and OR.search(between) and _AND.match(one.figure.after):
            yield "조문은 두 요건을 모두 요구합니다."
