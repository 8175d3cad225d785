"""The references that a provision makes, read once at ingest."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from data.citations.definitions import Definitions
from data.citations.dockets import dockets
from data.citations.locators import Form
from data.citations.mentions import Mention
from data.citations.names import Names, is_act, parent
from data.citations.numbering import ids_between, parts_between
from data.law.library import Library
from data.law.provision import ID_SEPARATOR, Clause, Kind, Provision, pinpoint
from data.law.reference import Reference, Relation
from data.references.relations import relation


class Linker:
    """A provision's references depend on its text, its source's definitions and the names loaded.

    They do not depend on which articles exist, so a target may be deleted, missing or not loaded.
    """

    def __init__(self, library: Library, alias_file: Path | None = None) -> None:
        self._sources = library.sources
        self._definitions = Definitions(library, Names(library.sources.values(), alias_file))

    def references(self, provision: Provision) -> list[Reference]:
        # A 부칙 speaks of the numbering of its own day, and rewrites other Acts.
        if provision.deleted or provision.kind is Kind.ADDENDUM:
            return []
        found = dict.fromkeys(self._references(provision))
        return [reference for reference in found if reference.target != reference.origin]

    def mentions(self, provision: Provision) -> Iterator[Mention]:
        """The mentions that become references."""
        for mention in self._definitions.reading(provision.text, provision):
            if self._is_linkable(provision, mention):
                yield mention

    def _references(self, provision: Provision) -> Iterator[Reference]:
        origin, clauses = provision.evidence_id, _Clauses(provision)
        for mention in self.mentions(provision):
            path = clauses.at(mention.start)
            if (provision.clauses and not path) or not (source := mention.name.key):
                continue  # in a heading, or a note such as [제5조에서 이동]
            if (source, mention.citation_id) == (provision.source, provision.citation_id):
                continue
            kind = relation(provision, path, mention, self._sources)
            for citation_id, part in _targets(mention):
                target = f"{source}{ID_SEPARATOR}{citation_id}"
                yield Reference(origin, pinpoint(path), target, part, kind)
        for docket in dockets(provision.text) if provision.kind is Kind.CASE else ():
            if not docket.joined and docket.number not in provision.aliases:
                target = f"{docket.source}{ID_SEPARATOR}{docket.number}"
                yield Reference(
                    origin, pinpoint(clauses.at(docket.start)), target, "", Relation.CITES
                )

    def _is_linkable(self, provision: Provision, mention: Mention) -> bool:
        key = mention.name.key
        if key is None or mention.addendum or mention.citation_id.startswith("별지"):
            return False
        if mention.form is Form.SECTION:
            return key in self._sources and provision.text[mention.end - 1] in ".)"
        if provision.kind in (Kind.CASE, Kind.ANNEX) and not mention.named:
            return False  # a bare 제3조 in a judgment may be a contract's, or part of a quotation
        return mention.name.sure or is_act(parent(key))


class _Clauses:
    def __init__(self, provision: Provision) -> None:
        self._paths = list(provision.paths())
        self._starts = [path[-1].start for path in self._paths]

    def at(self, position: int) -> tuple[Clause, ...]:
        index = bisect_right(self._starts, position) - 1
        return self._paths[index] if index >= 0 and position < self._paths[index][-1].end else ()


def _targets(mention: Mention) -> Iterator[tuple[str, str]]:
    """A mention's own target, after those inside the range that it closes."""
    if mention.closes_range and (first := mention.follows):
        if first.citation_id != mention.citation_id:
            yield from ((i, "") for i in ids_between(first.citation_id, mention.citation_id))
        else:
            yield from (
                (mention.citation_id, part) for part in parts_between(first.parts, mention.parts)
            )
    yield mention.citation_id, mention.pinpoint
