"""Download links answer with a generic content type, and with a web page when they fail."""

from data.errors import FetchError
from data.ingest.inputs import Input
from data.parse.documents import Hints
from data.scrapers.cache import Cache, Download
from data.scrapers.jobs import Job
from data.scrapers.site import Fields, Site, TransientError

_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"HWP Document File", b"%PDF-", b"PK\x03\x04")


def checked_attachment(content: bytes) -> bytes:
    if content.startswith(_DOCUMENTS):
        return content
    if content.removeprefix(b"\xef\xbb\xbf").lstrip()[:1] in (b"", b"<"):
        raise TransientError("sent an error page in place of the file")
    raise FetchError("it is not an HWP, HWPX, PDF or DOCX file")


def annex_job(
    site: Site, cache: Cache, path: str, params: Fields, hints: Hints, edition: str
) -> Job:
    """Fetched once for each `edition` of the rule that `hints` names."""
    name, key = f"{hints.name} {hints.annex}", f"annex/{site.name}/{dict(params)}/{edition}"

    def download() -> Download:
        return Download(f"{hints.annex}.hwp", site.get(path, params, checked_attachment), hints)

    def run() -> list[Input]:
        return [cache.held(key) or cache.document(name, key, download)]

    return Job(site, name, run)
