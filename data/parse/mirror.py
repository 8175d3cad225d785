"""Statutes and 행정규칙 in the Markdown of the legalize-kr mirrors."""

from collections.abc import Mapping

from msgspec.structs import replace

from data.errors import UnreadableFileError
from data.korean.dates import first_date
from data.law.provision import Document
from data.law.source import Edition
from data.parse.assembly import assemble
from data.parse.hints import Hints
from data.parse.legislation import official_source
from data.parse.outline import outline
from data.parse.reflow import reflow
from data.readers.markdown import read_markdown

_KIND_FIELDS = ("법령구분", "행정규칙종류", "행정규칙구분")


def is_legislation(front_matter: Mapping[str, object]) -> bool:
    return any(name in front_matter for name in _KIND_FIELDS)


def legislation_from_markdown(
    front_matter: Mapping[str, object], body: str, hints: Hints
) -> list[Document]:
    def field(*names: str) -> str:
        values = (front_matter.get(name) for name in names)
        return next((value.strip() for value in values if value and isinstance(value, str)), "")

    if field("본문출처") == "parsing-failed":
        raise UnreadableFileError("the mirror has no text for this rule; ingest its HWP or PDF")
    edition = Edition(
        promulgated=first_date(field("공포일자", "발령일자")),
        effective=first_date(field("시행일자")),
        number=field("공포번호", "발령번호"),
        serial=field("법령MST", "행정규칙일련번호", "admRulSeq") or None,
    )
    name = field("제목", "행정규칙명")
    source = official_source(name, field(*_KIND_FIELDS), edition, field("법령약칭명", "약칭"))
    if not (edition.serial or field("출처", "법령ID", "행정규칙ID")):
        source = replace(source, url=None)  # nothing says that 법제처 has it
    found = outline(reflow(read_markdown(body)))
    return assemble(source, found.blocks, hints, found.remarks)
