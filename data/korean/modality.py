"""What a Korean sentence permits, forbids, requires or excuses, read from its verb endings."""

import re
from dataclasses import dataclass
from enum import StrEnum


class Modality(StrEnum):
    PERMITS = "permits"
    FORBIDS = "forbids"
    OBLIGES = "obliges"
    EXEMPTS = "exempts"

    @property
    def denied(self) -> "Modality":
        """What is left when this does not hold: an exception to a ban permits."""
        return _DENIED[self]

    @property
    def lenient(self) -> bool:
        return self in (Modality.PERMITS, Modality.EXEMPTS)


_DENIED = {
    Modality.PERMITS: Modality.FORBIDS,
    Modality.FORBIDS: Modality.PERMITS,
    Modality.OBLIGES: Modality.EXEMPTS,
    Modality.EXEMPTS: Modality.OBLIGES,
}


@dataclass(frozen=True, slots=True)
class Stance:
    """`start:end` spans the modal words. The act that they govern stands just before them."""

    modality: Modality
    start: int
    end: int
    asserted: bool  # False where it only describes or reports: 할 수 있는 자, 할 수 있다고 알리는


def _loose(pattern: str) -> re.Pattern[str]:
    """A space in these patterns is optional, since typists and PDF files lose them."""
    return re.compile(pattern.replace(" ", r"\s?"))


_RIEUL = "".join(chr(code) for code in range(ord("가") + 8, ord("힣") + 1, 28))  # 갈 … 할 …
_CAN = rf"(?<=[{_RIEUL}]) 수[는도가]? "
_NOT = r"지[는도]? (?:아니|않|못)"
_BECOME = r"(?:[되된됩됨돼])"
_FINE = rf"(?:{_BECOME}|무방|괜찮|좋|상관 없)"
_MUST_NOT = rf"(?:아니|안) {_BECOME}"
_STEM_ENDS = "여어아해돼져쳐켜려춰둬줘와워내가봐라러써꿔겨혀셔펴껴빼떼놔눠사나"
_MUST = rf"(?<=[{_STEM_ENDS}])야만? (?:[하한합함할]|{_BECOME})"

# The leftmost match wins, and among equals the first: double negatives come before their parts.
_FORMS: list[tuple[Modality | None, str]] = [
    # What may befall one, and a court's "cannot be regarded as", give no leave.
    (
        None,
        r"(?:(?:행위|대상|사유|위반)[이가] 될|제한될|(?:명령|제재|처분)[을를] 받을) 수 있",
    ),
    (None, r"(?:[다라]고는? [볼할]|로 볼|이라 할|단정할) 수[는도가]? [있없]"),
    (Modality.OBLIGES, rf"{_NOT}(?:하면|으면|하여서는|아서는) {_MUST_NOT}"),
    (Modality.OBLIGES, rf"{_NOT}[할을] 수[는가]? 없"),
    (Modality.EXEMPTS, rf"(?:{_NOT}(?:하여|해|아)|안 [가-힣]{{1,3}}|없어)도 {_FINE}"),
    (Modality.EXEMPTS, rf"{_NOT}[할을] 수[는도가]? 있|(?:생략|면제)[할될] 수[는도가]? 있"),
    (Modality.EXEMPTS, rf"생략[이도]? 가능|생략(?:하여|해)도 {_FINE}|불요(?![가-힣])"),
    (Modality.FORBIDS, rf"지 (?:아니 하여|않아|말아){_MUST}"),
    (Modality.FORBIDS, r"(?:과태료|과징금)(?:[을를이가]|으?로)? (?:부과|징수)(?:[할될] 수 있)?"),
    (Modality.FORBIDS, r"(?:징역|벌금|형)에 처|처벌(?:을? 받| 대상)?(?:[할될을] 수 있)?"),
    (Modality.FORBIDS, rf"(?:서는|선|면) {_MUST_NOT}|(?<![가-힣])안 {_BECOME}"),
    (Modality.FORBIDS, rf"{_CAN}없|지[는도]? 못|금지|금(?=[한합])|불가능?|불허"),
    (Modality.FORBIDS, r"위법|불법|위반(?=[이입된됩]|되지|에 해당)"),
    (Modality.PERMITS, rf"{_CAN}있|(?<=[여어아해돼줘라려겨꿔써둬])도 {_FINE}"),
    (
        Modality.FORBIDS,
        r"(?:부당 권유|(?:불건전|불공정) (?:영업|거래))(?:행위)?(?=[이입임]|에 해당)",
    ),
    (Modality.PERMITS, r"가능(?!성)|허용|적법|합법"),
    (Modality.PERMITS, r"무방|괜찮|문제[가는]? (?:없|되지 않)|상관 없"),
    (
        Modality.OBLIGES,
        rf"{_MUST}|(?<=[하으리주내치두쓰키보우기])면 {_BECOME}"
        r"|(?:의무|책임|필요)[을를] [진집부]담?",
    ),
    (Modality.OBLIGES, r"(?:의무|책임|필요)(?:[가이는은도]? 있|(?=[가이는은도]? (?:없|아[니닙])))"),
    (Modality.OBLIGES, r"(?<!불)필요(?=[하합함])|(?:의무|필수)(?=[이입임])"),
    (Modality.EXEMPTS, r"불필요|면제(?=[되된됩하한합])|요하지 (?:아니[하한합]|않)"),
]
_MODAL = _loose("|".join(f"({pattern})" for _, pattern in _FORMS))
_DENIAL = _loose(
    rf"(?:[하되]|하고 있|되어 있|[이가] 되|에 (?:해당[하되]|걸리|저촉되))? {_NOT}[하한합함]?"
    r"|[가-힣]{0,2} (?:것|행위|사항|대상)?[은는이가도]? 아[니닙닌님]"
    r"|[가-힣]{0,2} (?:행위|사항|대상)에 해당[하되]지 (?:아니|않)"
    r"|[가-힣]{0,3}(?:고|으로)는? (?:(?:볼|할|단정할) 수[는가]? 없|(?:보|하)기는? 어렵)"
    r"|[가이는은도]? 없|[할될] 수[는가]? 없"
)
_ASSERTION = _loose(
    # Words that pass a modal on to the end of the sentence: 금지하고 있다, 금지된 행위이다.
    r"(?:[가-힣]{0,2}(?:다고|도록) (?:규정|명시|정|판단|판시)?(?=[하한합되된됩했])"
    r"|[가-힣]{0,2} (?:것|행위|사항|대상)(?:에 해당|으로 [본봅])?|에 해당|[할될] 수 있)?"
    r"(?:[하되](?:고|어) 있)?[하한합함되된됩됨돼이입했였었았습는]{0,3}"
    r"(?:니?다(?![고는며면거든라가])|[어아]?요|음|으?며|고(?![자객])|으?나|지만|되,|으?므로"
    r"|(?= [.)\n]| $))"
)
_LAID_DOWN = r"(?:한다|합니다|함|[하되](?:고|어) 있(?:다|음|습니다)|된다|됩니다|됨)"
_OPTIONAL = "(?:임의|선택|권고|권장|재량|자율)"
_PLEASE = r"(?:주?시기|하기) 바(?:랍니다|람)|십시오|세요"
# How an item, a notice or a slide gives an order with no modal verb.
_UNSPOKEN = [
    (force, _loose(rf"(?:{pattern})(?=[\s.!]*$)"))
    for force, pattern in [
        (Modality.FORBIDS, r"지 (?:아니 할|않을|말) 것|삼[가갈][가-힣\s]{0,12}|엄금"),
        (Modality.FORBIDS, r"지 (?:마[시십세]|말아|않도록 (?:유의|주의|하))[가-힣\s]{0,16}"),
        (Modality.FORBIDS, rf"{_CAN}없도록 (?:정|규정)?{_LAID_DOWN}"),
        (Modality.PERMITS, rf"{_CAN}있도록 (?:정|규정){_LAID_DOWN}"),
        (Modality.EXEMPTS, rf"{_OPTIONAL} (?:사항|규정)(?:이다|입니다|임)?|재량"),
        (
            Modality.EXEMPTS,
            rf"{_OPTIONAL}(?:적)? (?:사항)?(?:으로|에 따라|이어서)[가-힣\s]{{0,24}}",
        ),
        (Modality.EXEMPTS, rf"{_OPTIONAL} (?:사항)?(?:일 뿐|에 불과|이다|입니다|임)[가-힣]*"),
        (Modality.OBLIGES, rf"(?<=[{_RIEUL}]) 것|도록 (?:정|규정|요구|명시)?{_LAID_DOWN}"),
        (Modality.OBLIGES, rf"(?<!불)필요|필수|의무(?:화{_LAID_DOWN}?)?|요망|{_PLEASE}"),
    ]
]
_NEGATOR = _loose(
    r"지[는도]? (?:아니|않|못)|없[이는다었으고어음을]|아[니닌님닙](?![하한할함되된])"
    r"|(?<![가-힣])(?:안|못)\s(?!날|때|경우)|(?<![가-힣])이?외[의에]"
)
_PREFIXED = re.compile(
    r"(?<![가-힣])(?:부(?=적[합정])|비(?=공개|상장|실명)|미(?=[공신등제])|무(?=[인등허자]))[가-힣]{2}"
)
_IDIOM = _loose("(?:지체|예외|그러하|관계|상관) (?:없이|지)|일이 아[니닌]")
_NEGATIVE_ENDING = _loose(
    r"(?:아니[하한합함다며고라]|아닙|아님|않|없|못|제외|면제|빠[진짐집]|뺀|미해당|불포함|불산입)"
    r"[가-힣]{0,5}(?: 것으로 [가-힣]{1,5})?[.,\s]*$"
)
_LIFT = _loose(
    r"그러하지 (?:아니|않)|그렇지 않(?=[다습])|예외로 (?:한다|합니다)|예외(?=입니다|이다)"
    r"|적용[하되]지 (?:아니[하한합]|않)(?=다|습|는다|니다)|제외[한합된됩]니?다"
)


def stances(text: str) -> list[Stance]:
    """Every modal expression, in reading order. 금지되지 않는다 is one stance, which permits."""
    found = []
    position = 0
    while match := _MODAL.search(text, position):
        position = match.end()
        modality = _FORMS[(match.lastindex or 1) - 1][0]
        if modality is None:
            continue
        while denial := _DENIAL.match(text, position):
            modality, position = modality.denied, denial.end()
        ending = _ASSERTION.match(text, position)
        position = ending.end() if ending else position
        found.append(Stance(modality, match.start(), position, asserted=bool(ending)))
    return found


def modality(text: str) -> Modality | None:
    """What one sentence finally says, if it gives or withholds leave at all."""
    return next((stance.modality for stance in reversed(stances(text)) if stance.asserted), None)


def lifts(text: str) -> bool:
    """Whether a proviso sets its rule aside without saying what applies: 그러하지 아니하다."""
    return bool(_LIFT.search(text))


def unspoken(text: str) -> Stance | None:
    """The force of a sentence that ends as an order does: 보고할 것, 녹취 필수, 하지 마십시오."""
    for force, pattern in _UNSPOKEN:
        if found := pattern.search(text, max(0, len(text) - 40)):
            return Stance(force, found.start(), found.end(), asserted=True)
    return None


def negations(text: str) -> list[int]:
    """Where a word is denied, as in 동의 없이. A sentence's own "must not" denies no word."""
    modal = [range(each.start - 1, each.end) for each in stances(text) if each.asserted]
    starts = (found.start() for found in _NEGATOR.finditer(text))
    return [start for start in starts if not any(start in span for span in modal)]


def denied_words(text: str) -> list[str]:
    """The words before each "not" or "without". A sentence's own force or last "not" has none."""
    modal = [range(each.start - 1, each.end) for each in stances(text) if each.asserted]
    if text.rstrip(" .").endswith(("것", "야 한다")) or (ends_negatively(text) and not modal):
        modal.append(range(len(text) - 12, len(text)))
    found: list[str] = _PREFIXED.findall(text)
    for at in (each.start() for each in _NEGATOR.finditer(text)):
        if not (any(at in span for span in modal) or _IDIOM.search(text, max(0, at - 6), at + 2)):
            found.append(" ".join(text[max(0, at - 14) : at + 1].split()[-3:]))
    return found


def ends_negatively(text: str) -> bool:
    """Whether a statement says that something is not so: 대상이 아니다, 제외됨."""
    return bool(_NEGATIVE_ENDING.search(text[-40:]))
