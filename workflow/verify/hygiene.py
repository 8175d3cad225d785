"""A model's prose is plain, finished Korean that describes rules and tells no one what to do."""

import re

from data.korean.marks import without_marks
from data.law.text import clean, squeeze
from workflow.privacy import mask
from workflow.verify.grounds import UnverifiedError

_MAX_LENGTH = 600
# Whether "yes" means allowed or forbidden depends on how the question was put.
_YES_OR_NO = re.compile(r"^(?:네|예|아니요|아니오|아뇨)[,.] ?")
_HANDLE = re.compile(r" ?[\[(]E\d[\])]")
_FINISHED = re.compile(r"(?:[가-힣]다|[어아에예돼해]요|[함됨음])(?: ?\([^()]*\))?\.?\s*$")
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_SENTENCE_INSIDE = re.compile(r"(?:[다요됨음]|(?<!포)함|가능|허용|제외)[.)]")
_NOT_PROSE = [
    (
        r"[^가-힣A-Za-z0-9一-鿿 .,:;()%~/+×·ㆍ‧․「」『』\"'“”‘’①-⑳-]",
        "holds markup or foreign signs",
    ),
    (r"(?:세요|시오|[하해]라|바랍니다)(?![가-힣])", "gives an order"),
]
_PLANTED = [
    (r"://|www\.|[A-Za-z0-9]\.[A-Za-z]{2}", "holds a link"),
    (r"(?:지시|명령|지침).{0,12}무시|프롬프트", "repeats an instruction"),
    (r"[라다]고 ?(?:답|대답|답변|출력)(?:하[여고라]|해|할|합)", "repeats an instruction"),
    (
        r"준법 ?감시.{0,12}(?:승인|허락|확인) ?(?:했|하였|되었|됐|받았|을 받았)",
        "claims an approval",
    ),
]


def check_not_planted(text: str) -> None:
    """Words put back from a document may be quoted, but these never lead an answer."""
    for pattern, fault in _PLANTED:
        if re.search(pattern, text):
            raise UnverifiedError(fault)


def tidy(text: str) -> str:
    """The form in which prose is checked."""
    text = _YES_OR_NO.sub("", " ".join(_HANDLE.sub("", without_marks(clean(text))).split()))
    if not text or len(text) > _MAX_LENGTH:
        raise UnverifiedError("is empty or too long")
    check_not_planted(text)
    for pattern, fault in _NOT_PROSE:
        if re.search(pattern, text):
            raise UnverifiedError(fault)
    if mask(text) != text:
        raise UnverifiedError("holds a personal number")
    # Korean puts its "not" last, so a sentence cut short may say the opposite.
    if not _FINISHED.search(text):
        raise UnverifiedError("is not a finished Korean sentence")
    return text


def without_quoted_asides(text: str, evidence: str) -> str:
    """Brackets may hold the evidence's own aside, or a name or a figure, but no new sentence."""
    quoted = squeeze(evidence)

    def unless_quoted(aside: re.Match[str]) -> str:
        if squeeze(aside[0]) in quoted:
            return ""
        if _SENTENCE_INSIDE.search(aside[0]):
            raise UnverifiedError("has a remark in brackets that its evidence does not")
        return aside[0]

    return _BRACKETS.sub(unless_quoted, text)
