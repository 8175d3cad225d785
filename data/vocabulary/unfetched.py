"""Sources that cannot be fetched, so that a question which belongs to one can be told so."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from data.law.library import Library
from data.law.provision import Kind
from data.law.text import squeeze


class _Source(Struct):
    name: str
    place: str
    titles: list[str]
    words: list[str]


def unfetched_notices(library: Library, question: str) -> Iterator[str]:
    asked = squeeze(question).lower()
    for source in _sources():
        is_meant = any(squeeze(word).lower() in asked for word in source.words)
        if is_meant and not _is_loaded(library, source):
            yield (
                f"이 질문에 관한 내용은 {source.name}에 있을 수 있습니다. 자동으로 내려받을 수 "
                f"없어 여기에는 없는 자료입니다. {source.place}에서 파일을 받아 "
                "`junbeop ingest 파일`로 넣어 달라고 관리자에게 요청하세요."
            )


def _is_loaded(library: Library, source: _Source) -> bool:
    """Its 별표 alone do not count."""
    keys = (key for key in library.sources if any(squeeze(t) in key for t in source.titles))
    ids = (evidence_id for key in keys for evidence_id in library.ids(key))
    return any(library.versions(each)[0].kind is not Kind.ANNEX for each in ids)


@cache
def _sources() -> list[_Source]:
    content = Path(__file__).with_suffix(".toml").read_bytes()
    return msgspec.toml.decode(content, type=dict[str, list[_Source]])["sources"]
