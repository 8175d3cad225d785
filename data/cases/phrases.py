"""The set phrases by which Korean judgments report, adopt and reject what others said."""

import re


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


PARTIES = "(?:원고|피고|신청인|검사|변호인|상고인|항소인|항고인|참가인|채권자|채무자|당사자|민원인)"
_BELOW = r"(?:원심|원판결|제 ?1심)"
_AS_FOLLOWS = r"(?:다음|아래)[과와] ?같"
_ARGUE = r"(?:주장|항변|변소|강변|반박)(?:[을도] ?)?"
_YET = r"(?:하나|하지만|하므로|하는바|하는데|하였으나|하고 있(?:으나|지만|는바|으므로))"
_ERROR = r"(?:잘못|위법)"

# The end of a sentence, or of the first half of "…라고 주장하나, 받아들일 수 없다".
BREAK = re.compile(
    rf"(?:[다음함임됨)\]]\.|(?:{_ARGUE}{_YET}|다투나|다투므로),?) (?![”’\"']|라[고는며]|[고는] )"
)

CLAIM = any_of(
    rf"{_ARGUE}(?:한다|하였다|했다|함|하였음|하고 ?있|하면서|하며|하고,|하는 반면|이다|임\b)",
    rf"{_ARGUE}(?:하나|하지만|하므로|하는데|하였으나)",
    rf"{_ARGUE}(?:하는 ?바(?![와에대는가도를])|한 ?바(?! ?[없있가]))",
    r"[다라]고 (?:주장|항변)[^.]{0,4}$",
    r"(?:고|취지로) ?(?:주장|항변)(?:\.?$|하여|하고 )",
    r"[고로며] (?:서로 )?다[투툰]|다툰다",
    r"[다라]는 (?:취지|데에? 있다|것이다)(?:이다)?\.?$",
    r"(?:[항상][소고] ?이유[^.]{0,12}|주장의? ?|공소사실의? ?)요지는",
    r"(?:논지는|소론은)(?!.{0,15}(?:이유|채용|받아들))",
    r"[다라]는 [^.]{0,20}주장에 [관대]하여 (?:본다|살[펴핀피])",
    r"는 것이 [^.]{0,20}주장",
    r"소수 ?의견",
)
PARTY_AS_SUBJECT = re.compile(rf"{PARTIES}[^.,]{{0,20}}?[은는]\b")

NAMES_LOWER_COURT = re.compile(_BELOW)
LOWER_COURT_AS_SUBJECT = re.compile(rf"{_BELOW}(?:법원|판결|결정)?[은는도]\b")
REPORTED_RULING = any_of(
    r"(?:판단|판시|배척|인용|기각|각하|선고|유지|제한|설시|정|명)"
    r"하(?:였다|였는 ?바|였는데|고 있다)",
    r"보았다|받아들였다|받아들이지 (?:않았다|아니하였다)",
)
HELD = re.compile("판단|보았다|배척")
SHOULD_HAVE = re.compile("[였았었]어야")

REJECTS = any_of(
    r"수긍(?:하기|할 수|이 되지|이 가지) ?(?:가 )?(?:어렵|없|않|아니)",
    r"(?:받아들이기|납득하기) 어렵",
    rf"{_ERROR}이 ?있(?:다|고|으므로|어)(?!고|는| 할 수 없)",
    rf"{_ERROR}이 있다고 (?:볼|할) (?:수 있|것)",
    r"위법을 (?:저|범)|파기를 면|유지될 수 없|부적절|(?:적절|정당)(?:하지|치)",
    r"잘못이(?:다|나|지만)|부당하(?:므로|다\.)|위법하다\.",
    r"(?:주장|논지|항소|상고)[은는도] ?(?:모두 )?(?:이유 ?(?:가 )?있|정당하)",
)
UPHOLDS = any_of(
    r"정당(?:하|한 것)|옳[고다은]",
    r"수긍(?:이 [가간되된]|할 수 있|되|된다|할 만)",
    rf"{_ERROR} ?등?[이은도] ?(?:없|있다고[^.]{{0,12}} (?:없|어렵))",
)

# The court takes up its own reasoning.
OWN_TURN = re.compile(
    r"(?:그러므로 )?(?:살피건대|보건대|살펴 ?보건대|살피면|판단컨대|생각(?:하)?건대)"
)
BUT = any_of(
    "그러나|그렇지만|하지만",
    r"(?:앞서|앞에서|위) (?:본 )?법리|원심판결 ?이유를|기록에 비추어",
)

ANNOUNCES = re.compile(rf"(?:{_AS_FOLLOWS}|다음의? 사[실정])[^.]{{0,90}}\.?$")
FACTS_FOLLOW = any_of(
    rf"(?:{_AS_FOLLOWS}은|다음의?) (?:각 )?사실", rf"사실관계[는은] {_AS_FOLLOWS}"
)
CLAIMS_FOLLOW = re.compile(
    rf"(?:주장|요지|[항상][소고] ?이유|공소사실|주장하는 [가-힣]+)[은는] {_AS_FOLLOWS}"
)

# Footnotes, notes under a table and lists of evidence.
ASIDE = re.compile(r"주 ?\d+\)|[*※]|\(단위|[\[【] ?(?:인정 ?근거|증거[\]】])")
