"""The short names that a source gives to others: 「…법률」(이하 "법"이라 한다)."""

from functools import cache

from data.citations.documents import as_a_document
from data.citations.mentions import Home, Reading
from data.citations.names import Names
from data.citations.scope import Scope
from data.citations.spotting import Name
from data.law.library import Library
from data.law.provision import Kind, Provision


class Definitions:
    """A source's first definition of a name holds throughout it, unless a provision has its own."""

    def __init__(self, library: Library, names: Names) -> None:
        self._library = library
        self._names = names
        self._home = cache(self._read_home)

    def reading(self, text: str, within: Provision | None) -> Reading:
        """Read a text as if it stood in a provision. A case has no articles of its own."""
        if within is None:
            return Reading(text, self._names, as_a_document(text, self._names))
        if within.kind is Kind.CASE:
            return Reading(text, self._names)
        home = self._home(within.source)._replace(citation_id=within.citation_id)
        return Reading(text, self._names, home)

    def _read_home(self, source: str) -> Home:
        entries = [self._library.versions(i)[-1] for i in self._library.ids(source)]
        defined: dict[str, Name] = {}
        for entry in entries:
            if entry.kind in (Kind.ADDENDUM, Kind.ANNEX) or entry.deleted:
                continue
            scope = Scope(self._library.load(entry).text, self._names, source, defined)
            for definition in scope.definitions():
                if not definition.local:
                    scope.define(definition)
            defined = scope.defined | defined
        return Home(source, "", defined, {entry.citation_id for entry in entries})
