"""Join names and locators into mentions, without checking any of them."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from data.citations import prose
from data.citations.locators import (
    ASIDE,
    NO_PARTS,
    Form,
    Locator,
    Parts,
    continuation,
    in_hangul,
    locators,
)
from data.citations.names import Names, is_act, parent
from data.citations.scope import Scope
from data.citations.spotting import Name

_ADDENDUM = re.compile(rf"부 ?칙 ?(?:{ASIDE}|[<〈][^<>〈〉]{{1,60}}+[>〉])?\s{{0,3}}\Z")
_AMENDING = re.compile(r"[^()]{0,30}?(?:폐지|개정되기)")
_POSSESSIVE = re.compile(r"(?:(?P<firm>상의|에서는|에서|[상의중])|[은는:,(（]) ?\Z")
# What follows a mention in brackets, or is quoted from it, speaks in that source's numbering.
_INSET = re.compile(rf" ?(?P<aside>{ASIDE})|(?: ?(?:본문|단서|각 호))?에서 [\"“][^\"“”]{{1,200}}+")


class Mention(Struct, frozen=True, gc=False):
    start: int
    end: int
    name: Name  # its key is None where the text does not say which source it means
    form: Form  # ARTICLE, ANNEX or SECTION
    citation_id: str
    parts: Parts = NO_PARTS
    title: str = ""
    gloss: str = ""
    addendum: str = ""  # 부칙, with whatever identifies it
    named: bool = True  # False: the source is implied, with no name and no list
    follows: "Mention | None" = None  # the previous member of its list
    closes_range: bool = False
    further_part: bool = False  # the 제3항 of "제19조제1항 및 제3항"

    @property
    def pinpoint(self) -> str:
        return "".join(self.parts)


class Home(NamedTuple):
    """The provision that a text stands in."""

    source: str
    citation_id: str
    defined: Mapping[str, Name]
    citation_ids: Container[str]
    headings: Container[int] = ()  # where a whole document's own 제5조(목적) begin


class _Inset(NamedTuple):
    end: int
    owner: Mention
    owner_article: Mention | None
    opening: int | None  # of an aside; None for a quotation


class Reading:
    """One text's mentions, in order."""

    def __init__(self, text: str, names: Names, home: Home | None = None) -> None:
        self._text = text = in_hangul(text)
        self.home = home
        self._scope = Scope(text, names, home.source, home.defined) if home else Scope(text, names)
        self._lists: dict[int, tuple[Mention, bool]] = {}
        self._insets: list[_Inset] = []
        self._previous: Mention | None = None
        self._previous_article: Mention | None = None

    def __iter__(self) -> Iterator[Mention]:
        definitions = list(self._scope.definitions())[::-1]
        for locator in locators(self._text):
            while definitions and definitions[-1].opening < locator.start:
                self._scope.define(definitions.pop())
            self._leave_insets(locator.start)
            if mention := self._mention(locator):
                self._remember(mention, locator)
                yield mention

    def lacks(self, mention: Mention) -> bool:
        """Whether it is of an article that the text's own source does not have."""
        article = mention.form is Form.ARTICLE and mention.citation_id and not mention.addendum
        return bool(article and self.home and mention.citation_id not in self.home.citation_ids)

    def _remember(self, mention: Mention, locator: Locator) -> None:
        if following := continuation(self._text, mention.end):
            self._lists[following.start] = (mention, following.closes_range)
        if mention.form is not Form.ARTICLE:
            return
        self._previous = mention
        if mention.named or locator.form is Form.ARTICLE:
            self._previous_article = mention
        if inset := _INSET.match(self._text, mention.end):
            opening = inset.start("aside") if inset["aside"] else None
            self._insets.append(_Inset(inset.end(), mention, self._previous_article, opening))

    def _leave_insets(self, position: int) -> None:
        """After 제47조(현행 금소법 제19조), 같은 조 and 같은 법 point outside the brackets."""
        while self._insets and self._insets[-1].end <= position:
            inset = self._insets.pop()
            self._previous, self._previous_article = inset.owner, inset.owner_article
            if inset.owner.named:
                self._scope.note(inset.owner.name, inset.end)

    def _mention(self, locator: Locator) -> Mention | None:
        listed, closes_range = self._lists.pop(locator.start, (None, False))
        if self.home and locator.start in self.home.headings:
            self._scope.leave_article()
            return None
        if locator.form is Form.SAME:
            return self._same(locator)
        if locator.form is Form.PART:
            return self._part(locator, listed, closes_range)
        start, addendum, named = locator.start, "", True
        if listed and not self._breaks_list(locator, listed):
            name, addendum, named = listed.name, listed.addendum, listed.named
        else:
            listed = None
            if marked := self._addendum_before(start):
                if _AMENDING.match(self._text, locator.end):  # in the history of another name
                    return None
                start, addendum = marked.start(), marked[0].strip()
            if written := self._name_before(start, locator):
                self._scope.note(written, start)
                name, start = written, written.start
            elif inherited := self._inherited(locator):
                name = inherited
            elif implied := self._implied(locator):
                name, named = implied, False
            else:
                return None
        return Mention(
            start,
            locator.end,
            name,
            locator.form,
            locator.citation_id,
            locator.parts,
            locator.title,
            locator.gloss,
            addendum,
            named,
            listed,
            closes_range and listed is not None,
        )

    def _addendum_before(self, start: int) -> re.Match[str] | None:
        reach = max(0, start - 70)
        return (
            _ADDENDUM.search(self._text, reach, start) if "칙" in self._text[reach:start] else None
        )

    def _name_before(self, start: int, locator: Locator) -> Name | None:
        name = self._scope.name_before(start)
        is_law = bool(name and name.key and is_act(parent(name.key)))
        if locator.form is Form.SECTION:
            return name if name and name.key and name.sure and not is_law else None
        if name is None:
            return self._possessor(start, locator)
        if (name.key and name.sure) or is_law or prose.is_formal(self._text, locator):
            return name
        if self._text[name.start : start].rstrip().endswith(("법", "시행령")):
            return name
        return name if prose.is_used_as_law(self._text, locator) else None  # 연말 기준 3조

    def _possessor(self, start: int, locator: Locator) -> Name | None:
        """자본시장법상 제55조. Inside a rule, the 제3조 of "「상법」, 제3조" is its own."""
        link = _POSSESSIVE.search(self._text, max(0, start - 4), start)
        if link is None or (self.home and link[0] != "("):
            return None
        name = self._scope.name_before(link.start())
        if name is None or not (link["firm"] or (name.key and name.sure)):
            return None
        if prose.is_formal(self._text, locator) or (name.key and is_act(parent(name.key))):
            return name
        return None

    def _inherited(self, locator: Locator) -> Name | None:
        if not self._insets or locator.form is not Form.ARTICLE:
            return None
        inset = self._insets[-1]
        inherits = inset.opening in (None, locator.start - 1) and inset.owner.named
        if self._is_at_home(locator) and self.home and is_act(self.home.source):
            # 「상법」 제354조(제189조에서 준용하는 경우): the article that borrows is this Act's.
            inherits = inherits and not self._text.startswith("에서 준용", locator.end)
        return inset.owner.name if inherits and prose.is_formal(self._text, locator) else None

    def _implied(self, locator: Locator) -> Name | None:
        """The source of a locator that has no name: the text's own, or the last one named."""
        text = self._text
        if locator.form is Form.SECTION or (self.home and not prose.is_formal(text, locator)):
            return None
        if self.home and (locator.form is Form.ANNEX or self._is_at_home(locator)):
            return Name(locator.start, self.home.source)
        if not self.home and prose.is_a_heading(text, locator):
            return None
        self._scope.catch_up(locator.start)
        latest = self._scope.latest
        since = max(self._scope.latest_end, self._previous.end if self._previous else 0)
        if self.home:
            nearby = latest and prose.in_one_sentence(text, self._scope.latest_end, locator.start)
            # A source that counts 제1조, 제2조 has no 제4-22조: the name was left out.
            foreign = "-" in locator.citation_id and "제1조" in self.home.citation_ids
            return latest if nearby else Name(locator.start, None if foreign else self.home.source)
        moved_on = self._scope.other_paper_end > since and not prose.in_one_sentence(
            text, since, locator.start
        )
        if latest and not moved_on and prose.continues_the_subject(text, since, locator):
            return latest if locator.form is Form.ARTICLE or since + 60 > locator.start else None
        formal = prose.is_formal(text, locator)
        legal = prose.is_used_as_law(text, locator) and (formal or any(locator.parts))
        marked = formal and (
            locator.title or "의" in locator.citation_id or text[locator.start] == "§"
        )
        return (
            Name(locator.start, None)
            if (legal or marked) and locator.form is Form.ARTICLE
            else None
        )

    def _same(self, locator: Locator) -> Mention:
        pointer = self._text[locator.start : locator.start + 4]
        earlier = self._previous_article if "조" in pointer else self._previous
        if earlier is None or (self.home and pointer[0] in "이본"):
            return self._in_own_article(locator)
        return _part_of(earlier, locator, whole="조" in pointer, named=True)

    def _part(self, locator: Locator, listed: Mention | None, closes_range: bool) -> Mention | None:
        """제3항 with no article: in a list, of the text's own article, or of the one just cited."""
        if listed and listed.form is not Form.ARTICLE:
            return None
        if prose.numbers_something_else(self._text, locator):
            return None
        if listed and (any(listed.parts) or not self.home):
            part = _part_of(listed, locator, closes_range=closes_range, named=listed.named)
            return replace(part, further_part=True)
        if not prose.is_formal(self._text, locator):
            return None
        if self._insets and self._insets[-1].opening in (None, locator.start - 1):
            return _part_of(self._insets[-1].owner, locator, named=False)
        if self.home:
            return self._in_own_article(locator)
        if section := self._section_as_paragraph(locator):
            return section
        earlier = self._previous
        if earlier is None or not prose.in_one_sentence(self._text, earlier.end, locator.start):
            return None
        if self._scope.catch_up(locator.start) and self._scope.latest_end > earlier.end:
            return None
        of_the_same_kind = locator.parts[0] or earlier.parts[1]
        return _part_of(earlier, locator, named=False) if of_the_same_kind else None

    def _section_as_paragraph(self, locator: Locator) -> Mention | None:
        """표준투자권유준칙 제11항."""
        number = locator.parts[0][1:-1]
        section = Locator(Form.SECTION, locator.start, locator.end, number)
        name = self._name_before(locator.start, section) if number else None
        return Mention(name.start, locator.end, name, Form.SECTION, number) if name else None

    def _in_own_article(self, locator: Locator) -> Mention:
        source, citation_id = self.home[:2] if self.home else (None, "")
        name = Name(locator.start, source)
        return Mention(
            locator.start, locator.end, name, Form.ARTICLE, citation_id, locator.parts, named=False
        )

    def _is_at_home(self, locator: Locator) -> bool:
        return self.home is not None and locator.citation_id in self.home.citation_ids

    def _breaks_list(self, locator: Locator, listed: Mention) -> bool:
        """In "영 제68조 및 제4-20조", no decree has a 제4-20조; nor is a 별표 in a list of 조."""
        if not self.home or listed.name.key == self.home.source:
            return False
        renumbered = ("-" in locator.citation_id) != ("-" in listed.citation_id)
        return locator.form is not listed.form or (renumbered and self._is_at_home(locator))


def _part_of(
    earlier: Mention,
    locator: Locator,
    *,
    named: bool,
    closes_range: bool = False,
    whole: bool = False,
) -> Mention:
    """제2호 after 제1항제1호 keeps the 항."""
    level = 0 if whole else next(index for index, part in enumerate(locator.parts) if part)
    paragraph, item, letter, subitem = (*earlier.parts[:level], *locator.parts[level:])
    return Mention(
        locator.start,
        locator.end,
        earlier.name,
        earlier.form,
        earlier.citation_id,
        (paragraph, item, letter, subitem),
        addendum=earlier.addendum,
        named=named,
        follows=earlier,
        closes_range=closes_range,
    )
