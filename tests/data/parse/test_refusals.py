import pytest

from data.errors import UnreadableFileError
from data.parse.documents import text_of


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" ", "내용이 없습니다"),
        (b"%PDF-1.7 cut short", "손상"),
        (b"PK\x03\x04 cut short", "손상"),
        (b"{\\rtf1 memo}", "형식"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\xff\xfe\x80", "형식"),
        ("<html><body>시스템 점검 중</body></html>".encode(), "오류 화면"),
    ],
    ids=["blank", "PDF", "ZIP", "RTF", "picture", "error page"],
)
def test_a_memos_file_is_refused_in_korean_with_its_cause(content, cause):
    with pytest.raises(UnreadableFileError, match=f"^[^a-z]*{cause}[^a-z]*$"):
        text_of(content)
