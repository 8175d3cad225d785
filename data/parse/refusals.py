"""Why a memo's file cannot be read, in Korean. The readers say it in English, to an operator."""

import re

_CAUSES = {
    "OCR|only pictures": "스캔했거나 글자가 그림으로 들어 있어 읽을 글이 없습니다",
    "배포용|locked|encrypted": "암호나 DRM이 걸렸거나 배포용, 옛 Office 형식인 문서입니다",
    "more than|larger than|too deeply": "한 번에 읽기에는 너무 크거나 복잡합니다",
    "damaged|cut short|cannot be read": "손상되었거나 끝까지 저장되지 않았습니다",
    "empty|no text": "내용이 없습니다",
    "error page": "문서가 아니라 웹사이트의 오류 화면입니다",
}
_OTHER = "읽을 수 있는 형식(HWP, HWPX, PDF, DOCX, HTML, 텍스트)이 아닙니다"


def in_korean(reason: str) -> str:
    cause = next((cause for sign, cause in _CAUSES.items() if re.search(sign, reason)), _OTHER)
    return f"파일을 읽을 수 없습니다: {cause}. 다른 파일을 쓰거나, 본문을 복사해 붙여 넣어 주세요."
