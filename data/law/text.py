"""The two normal forms of Korean legal text: one to store, one to compare."""

import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_DOTS = re.compile("[·・‧∙•․⋅･ᆞ]")
# What moves a terminal's cursor, or reorders the text around it.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def clean(text: str) -> str:
    """Compose Hangul and unify line ends and spaces. NFKC is avoided: it turns ① into 1."""
    text = _LINE_BREAK.sub("\n", _INVISIBLE.sub("", text))
    return _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text))


def squeeze(text: str) -> str:
    """Drop spacing and unify middle dots, so that two spellings of the same words are equal."""
    return _DOTS.sub("ㆍ", "".join(clean(text).split()))


def escape_controls(text: str) -> str:
    """Spelled as in JSON, so that a reader sees what was there."""
    return CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
