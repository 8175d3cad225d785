"""Check a mention of an article, section, annex or 부칙 against the library."""

import re
from contextlib import suppress
from datetime import date, timedelta
from difflib import get_close_matches
from functools import lru_cache

from msgspec.structs import replace

from data.citations.cited import Finding, Status
from data.citations.locators import Form
from data.citations.mentions import Mention
from data.citations.numbering import Numbering, number_of
from data.citations.pinpoints import clause_at, extent, is_deleted
from data.citations.titles import holders, rival_titles
from data.law.library import Entry, Library
from data.law.provision import ID_SEPARATOR, Kind, Provision
from data.law.source import Authority
from data.versions.notices import deletion, name_of
from data.versions.successors import successors

_DAY = re.compile(r"(\d{4})\s?[.-]\s?(\d\d?)\s?[.-]\s?(\d\d?)")
_LAW_NUMBER = re.compile(r"제\s?(\d+(?:-\d+)?)\s?호")
_HYPHENATED = re.compile(r"(제|별표|별지)(\d+)-(\d+)(조?)")
_HEADING_ALONE = re.compile(r"제[\d-]+조(?:의\d+)?(?:\([^()]*\))?(?:\s*\[[^\]]*\])*")
_MOST_BETWEEN = 10  # or twenty characters of a memo would stand for a thousand ids
_CRAWLED = (Authority.ASSOCIATION_RULE, Authority.ASSOCIATION_MODEL)


class Articles:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._load = lru_cache(maxsize=512)(library.load)
        self._numbering = lru_cache(maxsize=None)(self._read_numbering)
        self._titles = lru_cache(maxsize=256)(self._read_titles)

    def check(self, source: str, mention: Mention, as_of: date) -> Finding:
        if mention.addendum:
            return self._addendum(source, mention)
        evidence_id = self._stored_id(source, mention.citation_id)
        if evidence_id not in self._library:
            if mention.name.former:
                return self._former_text_missing(evidence_id)
            return self._missing(source, mention, as_of)
        entry = self._library.entry(evidence_id, as_of)
        if mention.name.former:
            return self._former(evidence_id, entry, mention)
        if entry is None:
            return self._not_on_that_day(evidence_id, as_of)
        found = self._verify(entry, mention, as_of)
        doubts = [d.notice for d in self._load(entry).doubts if d.start <= as_of < d.end]
        return replace(found, message=" ".join([found.message, *doubts]))

    def has_sections(self, source: str) -> bool:
        versions = map(self._library.versions, self._library.ids(source))
        return any(entries[0].kind is Kind.SECTION for entries in versions)

    def between(self, source: str, first: str, last: str) -> tuple[str, ...]:
        low, high = number_of(first), number_of(last)
        inside = self._numbering(source).between(low, high, _MOST_BETWEEN) if low and high else []
        return tuple(_id(source, citation_id) for citation_id in inside)

    def nearest(self, source: str, citation_id: str, as_of: date) -> tuple[str, ...]:
        """Three ids in force, nearest by number or else by title."""
        titles = self._titles(source, as_of)
        if number := number_of(citation_id):
            ids = [_id(source, near) for near in self._numbering(source).nearest(number)]
        elif citation_id[:1].isdigit():
            ids = get_close_matches(_id(source, citation_id), titles)
        else:
            ids = [i for i, title in titles.items() if citation_id in title.replace(" ", "")]
        return tuple(dict.fromkeys([*(i for i in ids if i in titles), *list(titles)[:3]]))[:3]

    def _stored_id(self, source: str, citation_id: str) -> str:
        """§178-2 is 제178조의2 in an Act, and 제11조 is 11 in a rulebook of sections."""
        spellings = [citation_id, citation_id.replace("-", ".")]
        if hyphenated := _HYPHENATED.fullmatch(citation_id):
            series, main, branch, unit = hyphenated.groups()
            spellings.append(f"{series}{main}{unit}의{branch}")
        elif citation_id.startswith("별"):
            spellings.append(citation_id.replace("의", "-"))
        spellings.append(citation_id.removeprefix("제").removesuffix("조"))
        stored = (_id(source, spelled) for spelled in spellings)
        return next((i for i in stored if i in self._library), _id(source, citation_id))

    def _verify(self, entry: Entry, mention: Mention, as_of: date) -> Finding:
        evidence_id, name = entry.evidence_id, name_of(self._library, entry.evidence_id)
        if entry.deleted:
            provision = self._load(entry)
            heirs = tuple(heir for heir in successors(provision) if heir in self._library)
            return Finding(Status.DELETED, deletion(self._library, provision), evidence_id, heirs)
        if _HEADING_ALONE.fullmatch(self._load(entry).text):
            message = f"{name}: 저장된 사본에 본문이 없습니다. 삭제되거나 옮겨졌을 수 있습니다."
            return Finding(Status.OUTSIDE_CORPUS, message, evidence_id)
        if mention.pinpoint and entry.kind is Kind.ARTICLE:
            provision = self._load(entry)
            path = clause_at(provision, mention.pinpoint)
            if path is None:
                message = f"{name}에는 {mention.pinpoint} 부분이 없습니다."
                message += extent(provision, mention.pinpoint)
                return Finding(Status.NO_SUCH_PARAGRAPH, message, evidence_id)
            if is_deleted(provision, path):
                message = (
                    f"{name}{mention.pinpoint}: 삭제된 부분입니다. 조문의 나머지는 시행 중입니다."
                )
                return Finding(Status.DELETED, message, evidence_id)
        if (rivals := self._rivals(entry, mention, as_of)) is not None:
            written = mention.title or mention.gloss
            message = f"{name}의 제목은 ‘{entry.title}’입니다."
            if rivals:
                others = ", ".join(rival.partition(ID_SEPARATOR)[2] for rival in rivals[:3])
                message += f" ‘{written}’에 해당하는 조문은 {others}입니다."
            return Finding(Status.WRONG_TITLE, message, evidence_id, tuple(rivals[:3]))
        title = f"({entry.title})" if entry.title else ""
        return Finding(Status.VALID, f"{name}{title}{mention.pinpoint}: 확인했습니다.", evidence_id)

    def _rivals(self, entry: Entry, mention: Mention, as_of: date) -> list[str] | None:
        if mention.title:
            return rival_titles(mention.title, entry.title, self._titles(entry.source, as_of))
        if not mention.gloss:
            return None
        # Words after a 항 may describe it freely, or name the article that it punishes or applies.
        rivals = holders(mention.gloss, self._titles(entry.source, as_of))
        allowed = {entry.evidence_id, *(reference.target for reference in entry.references)}
        return rivals if rivals and allowed.isdisjoint(rivals) else None

    def _missing(self, source: str, mention: Mention, as_of: date) -> Finding:
        name = name_of(self._library, _id(source, mention.citation_id))
        if self._is_gap(source, mention):
            return Finding(
                Status.OUTSIDE_CORPUS, f"{name}: 저장된 사본에 빠져 있어 확인할 수 없습니다."
            )
        by_title = holders(mention.title, self._titles(source, as_of))
        nearest = dict.fromkeys([*by_title, *self.nearest(source, mention.citation_id, as_of)])
        return Finding(
            Status.NO_SUCH_ARTICLE, f"{name}: 없는 조문입니다.", None, tuple(nearest)[:3]
        )

    def _is_gap(self, source: str, mention: Mention) -> bool:
        if mention.form is Form.ANNEX and self._library.sources[source].annex_files:
            return True
        number = number_of(mention.citation_id)
        if number and (mention.form is Form.ANNEX or not self.has_sections(source)):
            return self._numbering(source).lacks(number)
        if "의" in mention.citation_id:
            return False
        *above, last = map(int, re.findall(r"\d+", mention.citation_id) or "0")
        stem = _id(source, "".join(f"{level}." for level in above))
        under = [i for i in self._library.ids(source) if i.startswith(stem)]
        siblings = [i.removeprefix(stem).partition(".")[0] for i in under]
        # A parser may have kept 2.2.1 inside section 2.2.
        inside = (
            bool(above) and not any(map(str.isdecimal, siblings)) and stem[:-1] in self._library
        )
        return inside or any(s.isdecimal() and 0 < last <= int(s) for s in siblings)

    def _not_on_that_day(self, evidence_id: str, as_of: date) -> Finding:
        name = name_of(self._library, evidence_id)
        versions = self._library.versions(evidence_id)
        first = self._load(versions[0])
        if first.valid_from is None or first.valid_from <= as_of:
            message = f"{name}: 기준일({as_of})에 시행 중인 판에는 없는 조문입니다."
            return Finding(Status.NO_SUCH_ARTICLE, message)
        editions = self._library.sources[first.source].editions
        covered = any(edition.effective and edition.effective <= as_of for edition in editions)
        if covered and first.amended_on and not first.deleted and self._is_new(first):
            message = f"{name}: {first.valid_from}부터 시행되어 {as_of}에는 없던 조문입니다."
            return Finding(Status.NO_SUCH_ARTICLE, message, None, (evidence_id,))
        message = f"{name}: 기준일({as_of})의 문언은 저장되어 있지 않습니다."
        return Finding(Status.OUTSIDE_CORPUS, message, None, (evidence_id,))

    def _is_new(self, first: Provision) -> bool:
        oldest = self._library.sources[first.source].editions[0]
        return first.edition != oldest or "본조신설" in first.text

    def _former(self, evidence_id: str, current: Entry | None, mention: Mention) -> Finding:
        """구 금소법(2024. 2. 13. …로 개정되기 전의 것) is checked as it stood the day before."""
        amended = _day(mention.name.history)
        if amended and (old := self._library.entry(evidence_id, eve := amended - timedelta(1))):
            found = self._verify(old, mention, eve)
            note = f" {amended} 개정 전의 문언을 기준으로 했습니다."
            if current and current.deleted and not old.deleted:
                note += f" {deletion(self._library, self._load(current))}"
            return Finding(found.status, found.message + note, evidence_id, found.suggestions)
        if current and current.deleted:
            return self._verify(current, mention, date.max)
        return self._former_text_missing(evidence_id)

    def _former_text_missing(self, evidence_id: str) -> Finding:
        name = name_of(self._library, evidence_id)
        message = f"구 {name}: 개정 전의 문언은 저장되어 있지 않습니다."
        return Finding(
            Status.OUTSIDE_CORPUS, message, None, (evidence_id,) * (evidence_id in self._library)
        )

    def _addendum(self, source: str, mention: Mention) -> Finding:
        name = f"{self._library.sources[source].name} 부칙 {mention.citation_id}"
        ids = [i for i in self._library.ids(source) if i.startswith(_id(source, "부칙"))]
        number, day = _LAW_NUMBER.search(mention.addendum), _day(mention.addendum)
        if number:
            ids = [i for i in ids if i.endswith(f"부칙제{number[1]}호")]
        elif day:
            ids = [i for i in ids if self._is_of(i, day)]
        if not ids:
            return Finding(Status.OUTSIDE_CORPUS, f"{name}: 그 부칙은 저장되어 있지 않습니다.")
        if len(ids) > 1:
            message = f"{name}: 부칙이 여럿입니다. 공포번호나 공포일을 함께 적어 주세요."
            return Finding(Status.UNRESOLVED, message, None, tuple(ids[-3:]))
        provision = self._load(self._library.versions(ids[0])[-1])
        if clause_at(provision, mention.citation_id + mention.pinpoint):
            return Finding(Status.VALID, f"{name}{mention.pinpoint}: 확인했습니다.", ids[0])
        if "생략" in provision.text:  # another Act's 부칙 is printed only in part
            return Finding(Status.OUTSIDE_CORPUS, f"{name}: 저장된 부칙에는 생략되어 있습니다.")
        if clause_at(provision, mention.citation_id):
            message = f"{name}에는 {mention.pinpoint} 부분이 없습니다."
            return Finding(Status.NO_SUCH_PARAGRAPH, message, ids[0])
        return Finding(Status.NO_SUCH_ARTICLE, f"{name}: 없는 조문입니다.", None, (ids[0],))

    def _is_of(self, addendum_id: str, day: date) -> bool:
        heading = self._load(self._library.versions(addendum_id)[-1]).text.partition("\n")[0]
        return addendum_id.endswith(str(day)) or _day(heading) == day

    def _read_numbering(self, source: str) -> Numbering:
        stored = self._library.sources.get(source)
        crawled = stored is not None and stored.authority in _CRAWLED
        ids = (i.partition(ID_SEPARATOR)[2] for i in self._library.ids(source))
        return Numbering(ids, crawled=crawled)

    def _read_titles(self, source: str, as_of: date) -> dict[str, str]:
        entries = (self._library.entry(i, as_of) for i in self._library.ids(source))
        return {entry.evidence_id: entry.title for entry in entries if entry and not entry.deleted}


def _id(source: str, citation_id: str) -> str:
    return f"{source}{ID_SEPARATOR}{citation_id}"


def _day(text: str) -> date | None:
    with suppress(ValueError):
        if (match := _DAY.search(text)) and int(match[1]) > 1900:
            return date(int(match[1]), int(match[2]), int(match[3]))
    return None
