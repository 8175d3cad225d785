"""A document that comes with no metadata: a rulebook, or a statute printed to a file."""

from data.law.provision import Document
from data.law.source import Authority, Lane, Source
from data.parse.assembly import assemble
from data.parse.authorship import authority_of, firm_named, is_association_title
from data.parse.cover import printed_legislation, title_of
from data.parse.hints import Hints
from data.parse.history import edition_of
from data.parse.outline import outline
from data.readers.content import Content

_OPENING_PROVISIONS = 3
_LANES = {
    Authority.STATUTE: Lane.LAWS,
    Authority.DECREE: Lane.LAWS,
    Authority.ORDINANCE: Lane.LAWS,
    Authority.NOTICE: Lane.LAWS,
    Authority.ASSOCIATION_RULE: Lane.RULES,
    Authority.ASSOCIATION_MODEL: Lane.RULES,
}


def rulebook_from(content: Content, filename: str, hints: Hints) -> list[Document]:
    found = outline(content)
    name = title_of(found.front, content.title, filename)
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
    return assemble(source, found.blocks, hints, (*content.remarks, *found.remarks))
