"""A document that comes with no metadata: a rulebook, or a statute printed to a file."""

from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from data.citations.names import Names, spelling
from data.law.provision import Document, Kind
from data.law.source import Authority, Edition, Lane, Source
from data.law.text import clean
from data.parse.annexes import annex_blocks, rule_of
from data.parse.assembly import assemble
from data.parse.authorship import authority_of, firm_named, is_association_title
from data.parse.blocks import Block
from data.parse.bundles import rulebooks_in
from data.parse.cover import names_a_rule, printed_legislation, title_of
from data.parse.hints import Hints
from data.parse.history import edition_of
from data.parse.outline import outline
from data.parse.proofreading import proofread
from data.parse.reflow import tidy
from data.readers.content import Content

_OPENING_PROVISIONS = 3
_NOTES = "주석"
_LANES = {
    Authority.STATUTE: Lane.LAWS,
    Authority.DECREE: Lane.LAWS,
    Authority.ORDINANCE: Lane.LAWS,
    Authority.NOTICE: Lane.LAWS,
    Authority.EXCHANGE_RULE: Lane.RULES,
    Authority.ASSOCIATION_RULE: Lane.RULES,
    Authority.ASSOCIATION_MODEL: Lane.RULES,
}


def rulebook_from(
    content: Content, filename: str, hints: Hints, notes: Sequence[str] = ()
) -> list[Document]:
    """`notes` are the publisher's, and belong to no one article."""
    annexes = annex_blocks(content.lines, filename, hints.annex)
    if annexes and (rule := rule_of(content.lines, filename, hints)):
        return [_annex_of(rule, annexes, hints, [flaw.remark for flaw in content.flaws])]
    first, *others = rulebooks_in(content)
    documents = _rulebook(first, filename, hints, notes)
    if annexes:
        remark = "it is an annex of no known rule; name that rule with --name"
        documents[0] = replace(documents[0], remarks=(remark, *documents[0].remarks))
    for part in others:
        # What the user says of the file's name and dates is said of its first rulebook.
        name = hints.name and f"{hints.name} {part.title}"
        documents += _rulebook(part, filename, replace(hints, name=name, edition=None))
    if others:
        names = ", ".join(dict.fromkeys(document.source.name for document in documents))
        remark = f"it holds several rulebooks, each now a source: {names}"
        documents[0] = replace(documents[0], remarks=(remark, *documents[0].remarks))
    return documents


def _rulebook(
    content: Content, filename: str, hints: Hints, notes: Sequence[str] = ()
) -> list[Document]:
    found = outline(content)
    if notes:
        found.blocks.append(Block(Kind.EXCERPT, _NOTES, _NOTES, _NOTES, list(notes)))
    name = title_of(found.front, content.title, filename)
    stem = tidy(clean(PurePath(filename).stem))
    runs_on = spelling(name).startswith(spelling(stem)) and not names_a_rule(name)
    if runs_on and is_association_title(stem):
        name = stem  # a copy that lost its line breaks runs the title into what follows
    source = printed_legislation(name, found.front)
    if source is None:
        blocks = found.blocks[:_OPENING_PROVISIONS]
        opening = [line[:2000] for block in blocks for line in block.lines[:3]]
        firm = firm_named(name, found.front, opening)
        authority = hints.authority or authority_of(name, opening, hints.url, firm)
        lane = hints.lane or _LANES.get(authority) or hints.folder_lane or Lane.RULES
        if authority is Authority.FIRM_RULE and is_association_title(name):
            # Under KOFIA's own title, the firm's version would replace the model.
            name = f"{firm or '사내'} {name}"
        if lane is Lane.LAWS and authority is Authority.FIRM_RULE and not firm:
            authority = Authority.NOTICE
        edition = edition_of(found.front, found.blocks)
        source = Source(name=name, lane=lane, authority=authority, editions=(edition,))
    documents = assemble(source, found.blocks, hints, found.remarks)
    flaws = (*content.flaws, *proofread(documents, content.lines))
    first = documents[0]
    documents[0] = replace(first, remarks=(*first.remarks, *(flaw.remark for flaw in flaws)))
    return [replace(each, source=replace(each.source, flaws=flaws)) for each in documents]


def _annex_of(rule: str, blocks: list[Block], hints: Hints, remarks: Sequence[str]) -> Document:
    """The source stands in for the rule until that is loaded too."""
    authority = hints.authority or authority_of(rule, [], hints.url, None)
    if authority is Authority.FIRM_RULE and not hints.authority and Names([]).whole(spelling(rule)):
        authority = Authority.NOTICE  # the state's, at any rate
    lane = _LANES.get(authority, Lane.RULES)
    source = Source(name=rule, lane=lane, authority=authority, editions=(Edition(),))
    document = assemble(source, blocks, hints, remarks)[0]
    return replace(
        document, provisions=tuple(replace(p, url=hints.url) for p in document.provisions)
    )
