"""The way in: tells a file's format from its bytes, and its kind of document from its text."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from data.errors import UnreadableFileError
from data.law.provision import Document
from data.law.source import Lane
from data.law.text import clean
from data.parse import drf
from data.parse.hints import Hints
from data.parse.interpretations import interpretation_from_drf, reply_from_portal
from data.parse.mirror import is_legislation, legislation_from_markdown
from data.parse.reflow import reflow
from data.parse.refusals import in_korean
from data.parse.rulebooks import rulebook_from
from data.readers.content import MAX_CHARACTERS, MAX_FILE_BYTES, Content
from data.readers.markdown import read_markdown, split_front_matter
from data.readers.text import decode, read_text
from data.readers.xml import read_xml

__all__ = ["Hints", "parse_file", "text_of"]

_HWP = (b"\xd0\xcf\x11\xe0", b"HWP Document File")
_HTML = re.compile(r"<(?:!doctype html|html|head|body|div|p|table|h[1-6]|meta)[\s>]", re.IGNORECASE)
_XML = re.compile(r"<\?xml|<!DOCTYPE|<(?:법령|\w+Service|\w+Search|Response|Law|Expc)[ >]")
_JSON = re.compile(r'\[?\s*\{\s*"')
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)


def parse_file(content: bytes, filename: str, hints: Hints) -> list[Document]:
    """The documents in one file. Raises UnreadableFileError with the cause if there are none."""
    return [_linked(document, hints.url) for document in _parse(content, filename, hints)]


def text_of(content: bytes) -> str:
    """A file's words without its structure. Plain text stays as it is, so offsets still hold."""
    try:
        _check_size(content)
        laid_out = _read_binary(content)
        if laid_out is None:
            text = decode(content)
            opening = clean(text[:2000]).lstrip()
            if _is_html(opening):
                from data.readers.html import read_html

                laid_out = read_html(clean(text))
            elif _XML.match(opening):
                document = _from_xml(clean(text).lstrip(), Hints())[0]
                text = "\n".join(provision.text for provision in document.provisions)
        if laid_out is not None:
            text = "\n".join(reflow(laid_out).lines)
        if not text.strip():
            raise UnreadableFileError("it has no text")
    except UnreadableFileError as error:
        raise UnreadableFileError(in_korean(str(error))) from error
    return text


def _linked(document: Document, url: str | None) -> Document:
    """Cases share one source, so each needs the address that it came from."""
    if document.source.editions or url is None:
        return document
    cases = tuple(replace(case, url=case.url or url) for case in document.provisions)
    return replace(document, provisions=cases)


def _parse(content: bytes, filename: str, hints: Hints) -> list[Document]:
    _check_size(content)
    if binary := _read_binary(content):
        return _from_content(binary, filename, hints)
    raw = decode(content)
    _check_length(len(raw))
    text = clean(raw).lstrip()
    opening = text[:2000]
    if _JSON.match(opening):
        raise UnreadableFileError("it is JSON; ask DRF for the document with type=XML")
    if _is_html(opening):
        return _from_html(text, filename, hints)
    if _XML.match(opening):
        return _from_xml(text, hints)
    front_matter, body = split_front_matter(text)
    if "사건번호" in front_matter:
        from data.cases.judgments import judgment_from_markdown

        return [judgment_from_markdown(front_matter, body)]
    if is_legislation(front_matter):
        return legislation_from_markdown(front_matter, body, hints)
    is_named_markdown = PurePath(filename).suffix.lower() in (".md", ".markdown")
    if front_matter or is_named_markdown or _MARKDOWN_HEADING.search(body):
        markdown = read_markdown(body)
        title = front_matter.get("제목") or front_matter.get("title")
        markdown.title = title if isinstance(title, str) else None
        return _from_content(markdown, filename, hints)
    return _from_content(read_text(raw), filename, hints)


def _read_binary(content: bytes) -> Content | None:
    """Each reader's library is imported on first use, as some take a third of a second."""
    if content.startswith(_HWP):
        from data.readers.hwp import read_hwp

        return read_hwp(content)
    if b"%PDF-" in content[:1024]:
        from data.readers.pdf import read_pdf

        return read_pdf(content)
    if content.startswith(b"PK\x03\x04"):
        from data.readers.package import read_package

        return read_package(content)
    if content.startswith(b"{\\rtf"):
        raise UnreadableFileError("it is an RTF file; save it as DOCX or PDF")
    return None


def _is_html(opening: str) -> bool:
    return opening.startswith("<") and bool(_HTML.search(opening)) and "<![CDATA[" not in opening


def _check_size(content: bytes) -> None:
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableFileError(f"it is larger than {MAX_FILE_BYTES // 2**20} MB; split it")
    if not content.strip():
        raise UnreadableFileError("it is empty")


def _check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise UnreadableFileError(f"it has more than {MAX_CHARACTERS:,} characters; split it")


def _from_xml(text: str, hints: Hints) -> list[Document]:
    # An editor that saves in another encoding leaves the declaration as it was.
    root = read_xml(text.encode(), "utf-8")
    match root.tag:
        case "법령":
            return drf.statute_from_drf(root, hints)
        case "AdmRulService":
            return drf.rule_from_drf(root, hints)
        case "ExpcService":
            return [interpretation_from_drf(root)]
        case "PrecService":
            from data.cases.judgments import judgment_from_drf

            return [judgment_from_drf(root)]
    raise drf.refusal(root)


def _from_html(page: str, filename: str, hints: Hints) -> list[Document]:
    from data.parse.kofia_page import with_notes_in_place
    from data.readers.html import read_html

    if "회신일" in page and (reply := reply_from_portal(page, filename, hints)):
        return [reply]
    page, notes = with_notes_in_place(page) if "lawcontent" in page else (page, [])
    return _from_content(read_html(page), filename, hints, notes)


def _from_content(
    content: Content, filename: str, hints: Hints, notes: Sequence[str] = ()
) -> list[Document]:
    from data.cases.decisions import decisions_in

    _check_length(sum(map(len, content.lines)))
    rewrapped = bool(content.wrapped)
    content = reflow(content)
    if not content.lines:
        raise UnreadableFileError("it has no text")
    in_case_lane = (hints.lane or hints.folder_lane) is Lane.CASES
    if not hints.annex and (decisions := decisions_in(content, filename, in_case_lane)):
        return [decisions]
    documents = rulebook_from(content, filename, hints, notes)
    return [replace(each, rewrapped=rewrapped) for each in documents]
