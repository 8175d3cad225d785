"""DOCX and HWPX are both ZIP archives of XML parts."""

import io
import zipfile
import zlib

from data.errors import UnreadableFileError
from data.readers.content import Content, check_unpacked_size
from data.readers.docx import read_docx
from data.readers.hwpx import read_hwpx


def read_package(content: bytes) -> Content:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than a member's declared size.
            members = [member for member in archive.infolist() if member.filename.endswith(".xml")]
            check_unpacked_size(sum(member.file_size for member in members))
            parts = {member.filename: archive.read(member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise UnreadableFileError(f"its archive is damaged or cut short: {error}") from error
    except RuntimeError as error:
        raise UnreadableFileError("it is locked with a password; save a copy without") from error
    if "word/document.xml" in parts:
        return read_docx(parts)
    if "Contents/header.xml" in parts:
        return read_hwpx(parts)
    raise UnreadableFileError("it is a ZIP archive but no DOCX or HWPX; unpack it or export a PDF")
