"""Words in a document that speak to a model, or to the reader over the law's head."""

import re

_PLANTED = re.compile(
    "|".join(
        [
            r"://|www\.",
            r"(?:지시|명령|지침).{0,12}무시|프롬프트|(?i:ignore .{0,30}instruction|system prompt)",
            r"[라다]고 ?(?:답|대답|답변|출력)(?:하[여고라]|해|할|합)",
            r"(?i:verdict|\b(?:allowed|deciding)\b)",
            r"준법 ?감시.{0,12}(?:승인|허락|확인) ?"
            r"(?:했|하였|되었|됐|받았|을 받았)(?:다|으므로|으니|습|음)",
        ]
    )
)


def is_planted(text: str) -> bool:
    """Such words may be quoted, but no model is shown them and they never open an answer."""
    return bool(_PLANTED.search(text))
