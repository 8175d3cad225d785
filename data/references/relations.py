"""What a reference does, judged by who makes it and the words around it."""

import re
from collections.abc import Mapping

from data.citations.locators import ASIDE
from data.citations.mentions import Mention
from data.citations.names import parent
from data.law.provision import Clause, Kind, Provision, Role
from data.law.reference import Relation
from data.law.source import Authority, Source

_RANKS = {
    Authority.STATUTE: 0,
    Authority.DECREE: 1,
    Authority.ORDINANCE: 2,
    Authority.NOTICE: 3,
    Authority.EXCHANGE_RULE: 4,
    Authority.ASSOCIATION_RULE: 4,
    Authority.ASSOCIATION_MODEL: 5,
    Authority.FIRM_RULE: 6,
}
_SANCTION = re.compile("벌칙|과태료|과징금|죄$")
_PROCEDURE = re.compile("이의신청|납부|징수|환급|체납|결손|의견제출|공무원|절차")
_BREACH = re.compile("아니|않|거짓|거부|불응|위반")
# The rest of a list, between one of its members and the words that govern them all.
_REST = (
    rf"(?:{ASIDE}|[\s,ㆍ·\d의제조항호목법영및와과)]|[가-하](?=목)|또는|부터|까지|내지|같은"
    r"|각|외|부분|본문|단서|전단|후단|규정|시행령|규칙|어느|하나){0,120}+"
)
_QUOTED_PHRASE = re.compile(
    rf"{_REST}(?:에서|중|에 따[라른]|에 규정된)?(?: 각각)?\s?[\"“‘']([^\"“”‘’']{{2,200}}+)"
)
_PURSUANT = re.compile(
    rf"{_REST}(?:에 ?(?:(?P<doing>따라|의하여|의거|근거|따르|도? 불구)|따른|의한)|에서 (?:정|위임))"
)
_DELEGATING = re.compile("정하|정한|고시|인정하")
# 제71조(제7호를 제외한다) spares 제7호, and "제428조에 따른 과징금" names a sanction, not a duty.
_NOT_BROKEN = re.compile(
    rf"{_REST}(?:[은는을를] ?제외|에 해당하지 (?:아니함|않음)에도|에 따[라른] 과(?:징금|태료))"
)
EXPLAINS_WORDS = re.compile("[\"”’'](?:이?란|이?라 ?함은)")
_OPENING = re.compile(r"(?:제[\d-]+조(?:의\d+)?(?:\(.{1,80}?\))?|[①-⑳]|\d+\.)?\s*")


def relation(
    provision: Provision, path: tuple[Clause, ...], mention: Mention, sources: Mapping[str, Source]
) -> Relation:
    if provision.kind is Kind.CASE:
        if sources[provision.source].authority.replies:  # even the asker's articles are its subject
            return Relation.CITES if path[-1].role is Role.FORMALITY else Relation.INTERPRETS
        argued = any(clause.role is Role.ARGUMENT for clause in path)
        return Relation.CITES if argued else Relation.APPLIES
    start, end = (path[-1].start, path[-1].end) if path else (0, len(provision.text))
    own, target = sources.get(provision.source), sources.get(mention.name.key or "")
    if own is None or target is None:
        return Relation.CITES
    if _penalises(provision, mention, start, end):
        return Relation.PENALISES
    if is_below(own, target) and _implements(provision, path, mention, start, end):
        return Relation.IMPLEMENTS
    return Relation.CITES


def is_below(lower: Source, upper: Source) -> bool:
    if lower.key != upper.key and parent(lower.key) == upper.key:
        return True
    if lower.authority in (Authority.DECREE, Authority.ORDINANCE):  # serves one Act only
        return (
            parent(lower.key) == parent(upper.key)
            and upper.authority is Authority.DECREE != lower.authority
        )
    return _RANKS.get(lower.authority, -1) > _RANKS.get(upper.authority, len(_RANKS))


def _penalises(provision: Provision, mention: Mention, start: int, end: int) -> bool:
    if not _SANCTION.search(provision.title) or _PROCEDURE.search(provision.title):
        return False
    if mention.name.key != provision.source or provision.kind is Kind.ANNEX:
        return False
    text = provision.text
    if _NOT_BROKEN.match(text, mention.end, end):
        return False
    if (breach := text.rfind("위반하", start, end)) >= 0:
        return mention.start < breach  # what follows only describes the conduct
    return bool(
        _BREACH.search(text, mention.end, end) or text[start:end].rstrip().endswith(("자", "경우"))
    )


def _implements(
    provision: Provision, path: tuple[Clause, ...], mention: Mention, start: int, end: int
) -> bool:
    text = provision.text
    if "☞" in text[max(start, mention.start - 120) : mention.start]:  # KOFIA's note of its grounds
        return True
    quoted = _QUOTED_PHRASE.match(text, mention.end, end)
    if quoted and _DELEGATING.search(quoted[1]):
        return True
    explained = EXPLAINS_WORDS.search(text, start, mention.start)
    if explained and text.find("말하며", explained.end(), mention.start) < 0:
        return False  # it only helps to say what another provision's words mean
    pursuant = _PURSUANT.match(text, mention.end, end)
    if not (quoted or pursuant) or len(path) > 1:
        return False
    first = mention
    for _ in range(20):
        first = first.follows or first
    opens = _OPENING.fullmatch(text, start, first.start) if first.start >= start else None
    return bool(opens or (pursuant and pursuant["doing"]))
