"""The two normal forms of Korean legal text: one to store, one to compare."""

import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_DOTS = re.compile("[·・‧∙•․⋅･ᆞ]")


def clean(text: str) -> str:
    """Compose Hangul and unify line ends and spaces. NFKC is avoided: it turns ① into 1."""
    text = _LINE_BREAK.sub("\n", _INVISIBLE.sub("", text))
    return _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text))


def squeeze(text: str) -> str:
    """Drop spacing and unify middle dots, so that two spellings of the same words are equal."""
    return _DOTS.sub("ㆍ", "".join(clean(text).split()))
