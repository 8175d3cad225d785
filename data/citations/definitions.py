"""The short names that a source gives to others: 「…법률」(이하 "법"이라 한다)."""

from collections.abc import Mapping

from data.citations.mentions import Reading
from data.citations.names import Names
from data.citations.scope import Name, Scope
from data.law.library import Library
from data.law.provision import Kind, Provision


class Definitions:
    """A source's first definition of a name holds throughout it, unless a provision has its own."""

    def __init__(self, library: Library, names: Names) -> None:
        self._library = library
        self._names = names
        self._by_source: dict[str, Mapping[str, Name]] = {}

    def reading(self, text: str, within: Provision | None) -> Reading:
        """Read a text as if it stood in a provision. A case has no articles of its own."""
        if within is None or within.kind is Kind.CASE:
            return Reading(text, self._names)
        return Reading(
            text, self._names, self._of(within.source), within.source, within.citation_id
        )

    def _of(self, source: str) -> Mapping[str, Name]:
        if source not in self._by_source:
            defined: dict[str, Name] = {}
            for evidence_id in self._library.ids(source):
                entry = self._library.versions(evidence_id)[-1]
                if entry.kind not in (Kind.ADDENDUM, Kind.ANNEX) and not entry.deleted:
                    defined = {**self._in(self._library.load(entry), defined), **defined}
            self._by_source[source] = defined
        return self._by_source[source]

    def _in(self, provision: Provision, defined: Mapping[str, Name]) -> Mapping[str, Name]:
        scope = Scope(provision.text, self._names, provision.source, defined)
        for opening, short in scope.definitions():
            scope.define(opening, short)
        return scope.defined
