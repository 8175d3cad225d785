"""Download links answer with a generic content type, and with a web page when they fail."""

from data.errors import FetchError
from data.scrapers.site import TransientError

_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"HWP Document File", b"%PDF-", b"PK\x03\x04")


def checked_attachment(content: bytes) -> bytes:
    if content.startswith(_DOCUMENTS):
        return content
    if content.removeprefix(b"\xef\xbb\xbf").lstrip()[:1] in (b"", b"<"):
        raise TransientError("sent an error page in place of the file")
    raise FetchError("it is not an HWP, HWPX, PDF or DOCX file")
