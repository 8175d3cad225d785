"""Join names and locators into mentions. Nothing here knows which articles exist."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from data.citations.locators import (
    ASIDE,
    NO_PARTS,
    Form,
    Locator,
    Parts,
    continuation,
    locators,
)
from data.citations.names import Names, is_act, parent
from data.citations.scope import Name, Scope

_ADDENDUM = re.compile(rf"부 ?칙 ?(?:{ASIDE}|[<〈][^<>〈〉]{{1,60}}+[>〉])?\s{{0,3}}\Z")
_POSSESSIVE = re.compile(r"(?:상의|에서는|에서|[상의중:,(（]) ?\Z")
_AMENDING = re.compile(r"[^()]{0,30}?(?:폐지|개정되기)")
_SENTENCE_END = re.compile(r"[가-힣)][.?!](?:\s|$)|\n")
_LEGAL_USE = re.compile(
    r" ?(?:에 ?(?:따[라른르]|의[하한해거]|근거|규정|해당|위[반배]|명시|저촉)|에서 ?(?:정|규정)|에도 불구"
    r"|[을를]? ?(?:위반|적용|준용|근거)|의 ?(?:규정|적용|요건)|소정|참조|단서|각 ?호)"
)
_TEAMS = re.compile(
    r"개 ?조[로가를는씩 ]|조별|조장|조원[은이들]|조 ?편성|교대|근무조|분임|조로 ?(?:나[누눠뉘]|편성|배정)"
)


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
    named: bool = True  # False: the source is taken from the context, not from a name or a list
    follows: "Mention | None" = None  # the previous member of its list
    closes_range: bool = False

    @property
    def pinpoint(self) -> str:
        return "".join(self.parts)


class Reading:
    """One text's mentions. `own` is the source that the text is part of, and `article` its id."""

    def __init__(
        self,
        text: str,
        names: Names,
        defined: Mapping[str, Name] = {},
        own: str | None = None,
        article: str = "",
    ) -> None:
        self._text = text
        self._scope = Scope(text, names, own, defined)
        self._article = article
        self._lists: dict[int, tuple[Mention, bool]] = {}
        self._previous: Mention | None = None
        self._previous_article: Mention | None = None

    def __iter__(self) -> Iterator[Mention]:
        definitions = list(self._scope.definitions())[::-1]
        for locator in locators(self._text):
            while definitions and definitions[-1][0] < locator.start:
                self._scope.define(*definitions.pop())
            if mention := self._mention(locator):
                if following := continuation(self._text, mention.end):
                    self._lists[following.start] = (mention, following.closes_range)
                if mention.form is Form.ARTICLE:
                    self._previous = mention
                    if mention.named or locator.form is Form.ARTICLE:
                        self._previous_article = mention
                yield mention

    def _mention(self, locator: Locator) -> Mention | None:
        listed, closes_range = self._lists.pop(locator.start, (None, False))
        if locator.form is Form.SAME:
            return self._same(locator)
        if locator.form is Form.PART:
            return (
                _part_of(listed, locator, listed.named, closes_range)
                if listed
                else self._part(locator)
            )
        start, addendum, named = locator.start, "", True
        if listed and not self._is_own_numbering(locator, listed):
            name, addendum, named = listed.name, listed.addendum, listed.named
        else:
            listed = None
            if marked := "부" in self._text[max(0, start - 70) : start] and _ADDENDUM.search(
                self._text, max(0, start - 70), start
            ):
                if _AMENDING.match(self._text, locator.end):  # the history of another name
                    return None
                start, addendum = marked.start(), marked[0].strip()
            if written := self._name_before(start, locator):
                name, start = written, written.start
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

    def _name_before(self, start: int, locator: Locator) -> Name | None:
        name = self._scope.name_before(start)
        if locator.form is Form.SECTION:
            return (
                name if name and name.key and name.sure and not is_act(parent(name.key)) else None
            )
        if name is None and not self._scope.own:
            # 자본시장법상 제55조. Inside a rule, 「상법」의 제3조 would as likely be its own.
            possessive = _POSSESSIVE.search(self._text, max(0, start - 4), start)
            name = self._scope.name_before(possessive.start()) if possessive else None
            return name if name and name.key and (name.sure or is_act(name.key)) else None
        if name and not self._is_formal(locator) and not name.sure and not _is_law(name):
            return name if any(locator.parts) or self._used_as_law(locator) else None  # 기준 3조
        if name and name.key is None and not self._is_formal(locator):
            return name if self._text[name.start : start].rstrip().endswith(("법", "령")) else None
        return name

    def _implied(self, locator: Locator) -> Name | None:
        """The source of a locator that has no name: the text's own, or the last one named."""
        if locator.form is Form.SECTION:
            return None
        formal = self._is_formal(locator)
        if self._scope.own:
            return Name(locator.start, self._scope.own) if formal else None
        legal = any(locator.parts) or self._used_as_law(locator)
        if not legal and (not formal or self._among_teams(locator)):
            return None
        self._scope.catch_up(locator.start)
        since = max(self._scope.latest_end, self._previous.end if self._previous else 0)
        gap = self._text[since : locator.start] if locator.start - since < 300 else "\n\n"
        if self._scope.latest and "\n\n" not in gap and not self._opens_an_article(locator):
            return self._scope.latest
        doubtful = (legal or "의" in locator.citation_id) and not self._opens_an_article(locator)
        return Name(locator.start, None) if doubtful and locator.form is Form.ARTICLE else None

    def _same(self, locator: Locator) -> Mention:
        pointer = self._text[locator.start : locator.start + 5]
        if self._article and pointer[0] in "이본":
            return self._in_own_article(locator)
        earlier = self._previous_article if "조" in pointer else self._previous
        if earlier is None:
            return self._in_own_article(locator)
        return _part_of(earlier, locator, named=True, whole="조" in pointer)

    def _part(self, locator: Locator) -> Mention | None:
        """제3항 on its own: of the text's own article, or of the one just cited."""
        if not self._is_formal(locator):
            return None
        if self._article:
            return self._in_own_article(locator)
        earlier = self._previous
        if earlier is None or locator.start - earlier.end > 150:
            return None
        if _SENTENCE_END.search(self._text, earlier.end - 1, locator.start):
            return None
        self._scope.catch_up(locator.start)
        if self._scope.latest_end > earlier.end or not (locator.parts[0] or earlier.parts[1]):
            return None
        if self._text[locator.end : locator.end + 4].lstrip().startswith(("안건", "의안", "서식")):
            return None
        return _part_of(earlier, locator, named=False)

    def _in_own_article(self, locator: Locator) -> Mention:
        name = Name(locator.start, self._scope.own if self._article else None)
        return Mention(
            locator.start,
            locator.end,
            name,
            Form.ARTICLE,
            self._article,
            locator.parts,
            named=False,
        )

    def _is_own_numbering(self, locator: Locator, listed: Mention) -> bool:
        """In "영 제68조 및 제4-20조", no decree has a 제4-20조; nor is a 별표 in a list of 조."""
        if not self._scope.own or listed.name.key == self._scope.own:
            return False
        hyphens = "-" in locator.citation_id, "-" in listed.citation_id
        return locator.form is not listed.form or (
            hyphens == (True, False) and "-" in self._article
        )

    def _is_formal(self, locator: Locator) -> bool:
        return self._text[locator.start] in "제§별"

    def _used_as_law(self, locator: Locator) -> bool:
        return bool(_LEGAL_USE.match(self._text, locator.end))

    def _among_teams(self, locator: Locator) -> bool:
        nearby = self._text[max(0, locator.start - 20) : locator.end + 30]
        return not locator.title and bool(_TEAMS.search(nearby))

    def _opens_an_article(self, locator: Locator) -> bool:
        """A pasted rulebook's own heading: 제5조(목적) at the start of a line, then its text."""
        before = self._text[max(0, locator.start - 4) : locator.start].rstrip(" ")
        if not locator.title or not (before.endswith("\n") or locator.start == 0):
            return False
        body = self._text[locator.end : locator.end + 200].partition("\n")[0]
        return self._text[locator.end - 1] == "①" or (
            body[:1] == " " and body.rstrip().endswith("다.")
        )


def _is_law(name: Name) -> bool:
    return bool(name.key) and is_act(parent(name.key or ""))


def _part_of(
    earlier: Mention, locator: Locator, named: bool, closes_range: bool = False, whole: bool = False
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
        (paragraph, item, letter, subitem) if earlier.form is Form.ARTICLE else NO_PARTS,
        addendum=earlier.addendum,
        named=named,
        follows=earlier,
        closes_range=closes_range,
    )
