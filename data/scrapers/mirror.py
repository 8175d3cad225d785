"""The legalize-kr repositories on GitHub, which need no key and hold the latest text only."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from data.cases.identity import case_numbers
from data.errors import FetchError
from data.ingest.inputs import Input
from data.korean.dates import today
from data.law.provision import Document
from data.law.source import Lane
from data.law.text import clean, squeeze
from data.parse.assembly import LAW_SITE
from data.parse.documents import Hints
from data.parse.heads import annex_id, is_deletion
from data.readers.markdown import split_front_matter
from data.readers.text import decode
from data.scrapers.attachments import annex_job
from data.scrapers.cache import Cache, Download
from data.scrapers.jobs import Job
from data.scrapers.manifest import PROBED_LAW, Judgment, Legislation, Manifest
from data.scrapers.site import MissingError, Site, TransientError

BASE_URL = "https://raw.githubusercontent.com/legalize-kr"

_FILES = "/LSW/flDownload.do"
_FILE_LINK = re.compile(r"flDownload\.do\?flSeq=(\d+)")
_FIELDS = ((r"\d+(?:도|노|고|모)", "형사"), (r"\d+(?:두|누|구)", "일반행정"), ("", "민사"))


@dataclass(frozen=True)
class Mirror:
    site: Site
    cache: Cache
    law_site: Site  # the mirror only links to each 별표, which 법제처 serves without a key

    def probe(self) -> str:
        law = Legislation(name=PROBED_LAW)
        content = self.site.get(f"/legalize-kr/main/{_law_path(law)}", {}, _checked_markdown)
        Download("law.md", content, Hints()).documents()
        return f"{law.name} read"

    def jobs(self, manifest: Manifest) -> Iterator[Job]:
        for law in manifest.laws:
            yield self._job(law.name, "legalize-kr", partial(_law_path, law), _is_named)
        for notice in manifest.notices:
            yield self._job(notice.name, "admrule-kr", partial(_notice_path, notice), _is_named)
        for judgment in manifest.judgments:
            path = partial(_judgment_path, judgment)
            yield self._job(judgment.name, "precedent-kr", path, _is_numbered)

    def _job(
        self,
        name: str,
        repository: str,
        path: Callable[[], str],
        is_wanted: Callable[[str, Document], bool],
    ) -> Job:
        def download() -> Download:
            try:
                content = self.site.get(f"/{repository}/main/{path()}", {}, _checked_markdown)
            except MissingError:
                raise FetchError(
                    f"{repository} has no {path()}; give its `mirror_path` in the manifest"
                ) from None
            fetched = Download(f"{name}.md", content, Hints(confirmed=today()))
            if not is_wanted(name, fetched.documents()[0]):
                raise FetchError(f"{repository}'s {path()} is another document")
            return fetched

        def run() -> list[Input | Job]:
            text = self.cache.document(name, f"mirror/{repository}/{path()}", download)
            return [text, *self._annexes(name, text)]

        return Job(self.site, name, run)

    def _annexes(self, name: str, text: Input) -> Iterator[Job]:
        front_matter, _ = split_front_matter(clean(decode(text.path.read_bytes())))
        listed = front_matter.get("첨부파일")
        for file in listed if isinstance(listed, list) else ():
            if not isinstance(file, dict) or file.get("별표구분") != "별표":
                continue
            link = _FILE_LINK.search(str(file.get("파일링크") or file.get("PDF링크")))
            title = str(file.get("제목", ""))
            if link and not is_deletion(title):
                number = annex_id(
                    "별표", str(file.get("별표번호")), str(file.get("별표가지번호", ""))
                )
                url = f"{LAW_SITE}{_FILES}?flSeq={link[1]}"
                hints = Hints(lane=Lane.LAWS, name=name, url=url, annex=f"[{number}] {title}")
                yield annex_job(self.law_site, self.cache, _FILES, {"flSeq": link[1]}, hints, "")


def _law_path(law: Legislation) -> str:
    name = "".join(law.name.split())
    kind = next(filter(name.endswith, ("시행령", "시행규칙")), "")
    return law.mirror_path or f"kr/{name.removesuffix(kind)}/{kind or '법률'}.md"


def _notice_path(notice: Legislation) -> str:
    return notice.mirror_path or f"국무총리/금융위원회/고시/{notice.name}/본문.md"


def _judgment_path(judgment: Judgment) -> str:
    if judgment.mirror_path:
        return judgment.mirror_path
    if not (judgment.number and judgment.decided):
        raise FetchError("without JUNBEOP_DRF_KEY, a judgment needs its `number` and `decided`")
    field = next(field for code, field in _FIELDS if re.match(code, judgment.number))
    court = judgment.court or "대법원"
    level = "대법원" if court == "대법원" else "하급심"
    return f"{field}/{level}/{court}_{judgment.decided}_{judgment.number}.md"


def _checked_markdown(content: bytes) -> bytes:
    if not content.removeprefix(b"\xef\xbb\xbf").startswith(b"---"):
        raise TransientError("sent a web page in place of the text, as a proxy's block page is")
    if re.search(rb"^[^\n:]{1,20}: *['\"]?parsing-failed", content[:4000], re.MULTILINE):
        raise FetchError("the mirror has no text for it; set JUNBEOP_DRF_KEY or ingest a copy")
    return content


def _is_named(name: str, document: Document) -> bool:
    return squeeze(document.source.name) == squeeze(name)


def _is_numbered(name: str, document: Document) -> bool:
    case = document.provisions[0]
    return set(case_numbers(name)[:1]) <= {case.citation_id, *case.aliases}
