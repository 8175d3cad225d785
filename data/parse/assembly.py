"""Puts a statute or rulebook together from what it says of itself, its blocks and the hints."""

from collections.abc import Sequence
from urllib.parse import quote

from msgspec import structs

from data.errors import UnreadableFileError
from data.law.provision import ID_SEPARATOR, Document
from data.law.source import Authority, Edition, Source
from data.parse.blocks import Block, provisions_of
from data.parse.hints import Hints
from data.parse.reflow import tidy
from data.parse.stages import stages

LAW_SITE = "https://www.law.go.kr"


def official_url(name: str, authority: Authority) -> str:
    shelf = "행정규칙" if authority is Authority.NOTICE else "법령"
    return f"{LAW_SITE}/{quote(shelf)}/{quote(''.join(name.split()), safe='')}"


def edition_url(edition: Edition, authority: Authority) -> str | None:
    if not (edition.serial and edition.serial.isdecimal()):
        return None
    if authority is Authority.NOTICE:
        return f"{LAW_SITE}/LSW/admRulInfoP.do?admRulSeq={edition.serial}"
    day = f"&efYd={edition.effective:%Y%m%d}" if edition.effective else ""
    return f"{LAW_SITE}/LSW/lsInfoP.do?lsiSeq={edition.serial}{day}"


def assemble(
    source: Source, blocks: Sequence[Block], hints: Hints, remarks: Sequence[str] = ()
) -> list[Document]:
    source = _hinted(source, hints)
    if not source.key:
        raise UnreadableFileError("it has no title; give it one with --name")
    if not blocks:
        raise UnreadableFileError("it has no text")
    documents: list[Document] = []
    for effective, standing in stages(blocks, source.editions[0].effective):
        provisions, found = provisions_of(standing, source.key)
        edition = structs.replace(source.editions[0], effective=effective)
        documents.append(
            Document(
                source=structs.replace(source, editions=(edition,)),
                provisions=tuple(provisions),
                remarks=() if documents else (*remarks, *found),
            )
        )
    return documents


def _hinted(source: Source, hints: Hints) -> Source:
    given = structs.asdict(hints.edition or Edition())
    given["confirmed"] = hints.confirmed or given["confirmed"]
    stated = {name: value for name, value in given.items() if value is not None}
    return structs.replace(
        source,
        name=tidy((hints.name or source.name).replace(ID_SEPARATOR[0], " ")),
        lane=hints.lane or source.lane,
        authority=hints.authority or source.authority,
        url=hints.url or source.url,
        editions=(structs.replace(source.editions[0], **stated),),
    )
