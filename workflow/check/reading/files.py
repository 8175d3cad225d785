"""The text of a memo, from a file in any format that ingest reads."""

from data.errors import UnreadableFileError
from data.parse.documents import _HTML, _XML, Hints, _read_binary, parse_file
from data.parse.reflow import reflow
from data.readers.text import decode


def memo_text(content: bytes, filename: str) -> str:
    """Plain text and Markdown stay as they are, so that spans point into the user's own file."""
    try:
        text = _text(content, filename)
    except UnreadableFileError as error:
        raise UnreadableFileError(f"파일을 읽을 수 없습니다: {error}") from error
    if not text.strip():
        raise UnreadableFileError("파일에 글이 없습니다. 스캔한 이미지는 읽지 못합니다.")
    return text


def _text(content: bytes, filename: str) -> str:
    if laid_out := _read_binary(content):
        return "\n".join(reflow(laid_out).lines)
    text = decode(content)
    opening = text[:2000].lstrip()
    if opening.startswith("<") and _HTML.search(opening) and "<![CDATA[" not in opening:
        from data.readers.html import read_html

        return "\n".join(reflow(read_html(text)).lines)
    if _XML.match(opening):
        (document, *_) = parse_file(content, filename, Hints())
        return "\n".join(provision.text for provision in document.provisions)
    return text
