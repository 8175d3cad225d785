"""A ruling as text, for the clients that show one field."""

from data.law.provision import ID_SEPARATOR
from workflow.replies import Ruling

_VERDICTS = {
    "allowed": "허용",
    "conditional": "조건부",
    "prohibited": "금지",
    "informational": "안내",
}


def ruling_text(ruling: Ruling) -> str:
    if ruling.stale:
        return f"※ ‘{ruling.question}’에 대한 준법감시 회신은 근거가 바뀌어 재검토 중입니다."
    return "\n".join(
        [
            f"[준법감시 회신 · {ruling.officer} · {ruling.ruled_on}] {ruling.question}",
            f"[{_VERDICTS[ruling.verdict]}] {ruling.text}",
            f"근거: {', '.join(ruling.grounds).replace(ID_SEPARATOR, ' ')}",
            "회신은 위 질문에 한합니다. 아래는 자동으로 찾은 내용입니다.",
        ]
    )
