"""Find the citations in a text and check each against the library."""

from collections.abc import Iterator
from datetime import date
from difflib import get_close_matches
from heapq import merge
from pathlib import Path

from data.citations.articles import Articles
from data.citations.cases import Cases
from data.citations.cited import Cited, Finding, Status
from data.citations.definitions import Definitions
from data.citations.dockets import Docket, are_listed, dockets
from data.citations.documents import THIS_DOCUMENT, addenda_start
from data.citations.locators import Form, locators
from data.citations.mentions import Mention
from data.citations.names import Names, spelling
from data.citations.scope import Scope
from data.citations.typed_text import TypedText
from data.errors import NotFoundError
from data.law.library import Library
from data.law.provision import ID_SEPARATOR, Provision
from data.law.source import Lane, source_key
from data.law.text import clean
from data.versions.successors import repealed_acts

_LONGEST_ID = 300
_NOT_IN_THE_DOCUMENT = (
    "이 문서에 없는 조문입니다. 다른 법령이나 규정이라면 이름을 함께 적어 주세요."
)
_OF_ITS_DAY = "부칙은 그 당시의 조문을 가리키므로 잘못으로 보지 않습니다."


class Citer:
    """Cheap to build and safe to share between threads. Build one for each generation."""

    def __init__(self, library: Library, alias_file: Path | None = None) -> None:
        self.library = library
        self._names = Names(library.sources.values(), alias_file)
        self._definitions = Definitions(library, self._names)
        self._articles = Articles(library)
        self._cases = Cases(library)

    def cite(self, text: str, as_of: date, within: Provision | None = None) -> list[Cited]:
        """Every citation, in order. `within` gives 법, 영 and a bare 제3조 their meaning."""
        typed = TypedText(text)
        found = merge(
            self._provisions(typed.text, as_of, within),
            self._decisions(typed.text, as_of),
            key=lambda pair: pair[0].start,
        )
        return [self._cited(text, typed, written, finding) for written, finding in found]

    def sources_named(self, text: str) -> list[str]:
        """The loaded sources that a text names, with or without an article."""
        return [key for key in self.laws_named(text) if key in self.library.sources]

    def laws_named(self, text: str) -> list[str]:
        """The same, with those that are not loaded."""
        text = clean(text)
        keys = [name.key for name in Scope(text, self._names).catch_up(len(text))]
        keys += [mention.name.key for mention in self._definitions.reading(text, None)]
        return [key for key in dict.fromkeys(keys) if key and key != THIS_DOCUMENT]

    def source(self, name: str) -> str:
        """The key of the loaded source with this name, short name or alias."""
        if (key := self._key(name)) in self.library.sources:
            return key
        message = f"‘{name[:_LONGEST_ID]}’: 저장된 자료에 그런 이름의 법령이나 규정이 없습니다."
        raise NotFoundError(message, self._similar_sources(name))

    def aliases(self, key: str) -> list[str]:
        return self._names.aliases(key)

    def locate(self, id_or_citation: str, as_of: date) -> str:
        """The id that an id or a citation means. It may be deleted, or not in force on the day."""
        asked = clean(id_or_citation[:_LONGEST_ID]).strip()
        if (evidence_id := self._spelled_id(asked)) is not None:
            return evidence_id
        citations = self.cite(asked, as_of)
        for cited in citations[:1]:
            if cited.evidence_id:
                return cited.evidence_id
            written = f"{cited.source}{ID_SEPARATOR}{cited.citation_id}"
            if cited.suggestions == (written,) and self.library.entry(written, as_of) is None:
                return written
        suggestions = [s for cited in citations for s in cited.suggestions]
        reason = (
            citations[0].message if citations else f"‘{asked}’: 저장된 자료에서 찾지 못했습니다."
        )
        raise NotFoundError(reason, suggestions[:3] or self._similar_ids(asked, citations, as_of))

    def _provisions(
        self, text: str, as_of: date, within: Provision | None
    ) -> Iterator[tuple[Mention | Docket, Finding]]:
        reading = self._definitions.reading(text, within)
        addenda = addenda_start(text) if reading.home and not within else len(text)
        for mention in reading:
            key = mention.name.key
            if key == THIS_DOCUMENT:
                if reading.lacks(mention) and mention.start < addenda:
                    yield mention, Finding(Status.UNRESOLVED, _NOT_IN_THE_DOCUMENT)
                continue
            loaded = key is not None and key in self.library.sources
            if mention.form is Form.SECTION and not (key and self._articles.has_sections(key)):
                continue
            if key is None:
                message = "어느 법령이나 규정의 조문인지 알 수 없습니다. 이름을 함께 적어 주세요."
                yield mention, Finding(Status.UNRESOLVED, message)
            elif loaded:
                found = self._articles.check(key, mention, as_of)
                if found.status.is_wrong and mention.start >= addenda:
                    found = Finding(Status.OUTSIDE_CORPUS, f"{found.message} {_OF_ITS_DAY}")
                yield mention, found
            else:
                yield mention, Finding(Status.OUTSIDE_CORPUS, _not_loaded(key, as_of))

    def _decisions(self, text: str, as_of: date) -> Iterator[tuple[Mention | Docket, Finding]]:
        leading, end = None, 0
        for docket in dockets(text):
            finding = self._cases.check(docket, as_of)
            # Joined numbers are one citation, unless one of them is not that case's.
            in_full = leading is not None and are_listed(text, end, docket.start)
            if not (docket.joined or in_full) or finding.evidence_id != leading:
                yield docket, finding
            leading, end = leading if docket.joined else finding.evidence_id, docket.end

    def _cited(
        self, text: str, typed: TypedText, written: Mention | Docket, finding: Finding
    ) -> Cited:
        start, end = typed.typed_position(written.start), typed.typed_position(written.end)
        between: tuple[str, ...] = ()
        if isinstance(written, Docket):
            key, citation_id, pinpoint = written.source, written.number, ""
        else:
            key, citation_id, pinpoint = (
                written.name.key or "",
                written.citation_id,
                written.pinpoint,
            )
            if written.addendum:
                citation_id, pinpoint = "부칙", citation_id + pinpoint
            elif written.closes_range and written.follows:
                between = self._articles.between(key, written.follows.citation_id, citation_id)
        return Cited(
            start=start,
            end=end,
            text=text[start:end],
            source=key if key in self.library.sources else None,
            evidence_id=finding.evidence_id,
            pinpoint=pinpoint,
            status=finding.status,
            message=finding.message,
            suggestions=finding.suggestions,
            citation_id=citation_id,
            former=isinstance(written, Mention) and written.name.former,
            closes_range=isinstance(written, Mention) and written.closes_range,
            between=between,
            further_part=isinstance(written, Mention) and written.further_part,
        )

    def _key(self, name: str) -> str:
        if (key := source_key(name)) in self.library.sources:
            return key
        return self._names.whole(spelling(clean(name))) or key

    def _spelled_id(self, asked: str) -> str | None:
        """An id with spaces or an alias in it, or an id that has no citation form: 머리말."""
        name, separator, citation_id = asked.partition(ID_SEPARATOR)
        if not separator:
            name, _, citation_id = asked.rpartition(" ")
        source = self._key(name)
        if (evidence_id := f"{source}{ID_SEPARATOR}{source_key(citation_id)}") in self.library:
            return evidence_id
        if separator and source not in self.library.sources:
            return None
        numbered = self._cases.numbered(citation_id if separator else asked)
        numbered = [i for i in numbered if not separator or i.startswith(source)]
        if court := asked.partition("@")[2]:
            numbered = [i for i in numbered if i.endswith(source_key(court)) or "@" not in i]
        return numbered[0] if len(numbered) == 1 else None

    def _similar_sources(self, name: str) -> list[str]:
        loaded = {s: key for s, key in self._names.spellings() if key in self.library.sources}
        loaded |= {key: key for key in self.library.sources}
        asked = spelling(clean(name[:_LONGEST_ID]))
        containing = [spelled for spelled in loaded if asked and asked in spelled]
        close = get_close_matches(asked, loaded, n=12, cutoff=0)
        return list(dict.fromkeys(loaded[s] for s in (*sorted(containing, key=len), *close)))[:3]

    def _similar_ids(self, asked: str, citations: list[Cited], as_of: date) -> list[str]:
        name, separator, wanted = asked.partition(ID_SEPARATOR)
        if not separator:
            located = next(locators(asked), None)
            name, wanted = (asked[: located.start], "") if located else (asked, "")
            if not located and self._key(asked) not in self.library.sources:
                name, _, wanted = asked.rpartition(" ")  # 금소법 설명의무
        source = self._key(name)
        if citations:
            source, wanted = citations[0].source or source, citations[0].citation_id
        if source in self.library.sources and self.library.sources[source].lane is Lane.CASES:
            return self._cases.nearest(wanted)
        sources = (
            [source] if source in self.library.sources else self._similar_sources(name or asked)
        )
        same_number = [f"{key}{ID_SEPARATOR}{wanted}" for key in sources]
        nearest = self._articles.nearest(sources[0], wanted, as_of) if sources else ()
        return list(dict.fromkeys([*(i for i in same_number if i in self.library), *nearest]))[:3]


def _not_loaded(key: str, as_of: date) -> str:
    message = f"{key}: 저장된 자료에 없는 법령ㆍ규정이어서 확인할 수 없습니다."
    for repeal, _ in repealed_acts(key, as_of):
        message += f" {repeal.effective} 폐지되었고, 지금은 {repeal.by} 등에서 정합니다."
    return message
