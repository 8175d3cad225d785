"""What a reader must be told beside a citation. Routine facts belong in the version line."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby
from textwrap import shorten

from data.korean.dates import today
from data.law.library import Entry, Library
from data.law.provision import ID_SEPARATOR, VOID, Kind, Provision
from data.law.reference import Relation
from data.law.source import Source
from data.versions.differences import differences
from data.versions.marks import marked_days, rewritten_days
from data.versions.successors import Repeal, move_of, repealed_acts, successors

CONFIRMATION_KEEPS = timedelta(days=180)
UNCONFIRMED_EDITION_KEEPS = timedelta(days=730)
_MOST_NAMED = 5


def name_of(library: Library, evidence_id: str) -> str:
    """금융소비자 보호에 관한 법률 제19조."""
    key, _, citation_id = evidence_id.partition(ID_SEPARATOR)
    source = library.sources.get(key)
    return f"{source.name if source else key} {citation_id}"


def start_of(provision: Provision) -> str:
    return f"{'늦어도 ' if provision.start_uncertain else ''}{provision.valid_from}"


def deletion(library: Library, provision: Provision) -> str:
    """Say when an article was deleted and where it went."""
    facts = [f"{provision.deleted_on} 공포"] if provision.deleted_on else []
    if provision.amended_on and not provision.start_uncertain:
        facts.append(f"{provision.valid_from} 시행")
    when = f"({', '.join(facts)})" if facts else ""
    notice = f"{name_of(library, provision.evidence_id)}: 삭제된 조문입니다{when}."
    heirs = _heirs(library, provision)
    return f"{notice} 지금은 {heirs}에서 정합니다." if heirs else notice


def _heirs(library: Library, deleted: Provision) -> str:
    if found := move_of(deleted.evidence_id):
        move, article = found
        return f"{move.to} " + ", ".join(f"{key}({title})" for key, title in article.now.items())
    return ", ".join(name_of(library, heir) for heir in successors(deleted))


def is_promulgated(provision: Provision, as_of: date) -> bool:
    """A text that gives only its start must be out by today, since we hold it."""
    issued = provision.edition and provision.edition.promulgated
    if provision.edition and not issued and as_of >= today():
        return True
    return (provision.amended_on or issued or date.max) <= as_of


def upcoming(library: Library, provision: Provision, as_of: date) -> Iterator[str]:
    """Changes that were promulgated by `as_of` and start after it."""
    before = provision
    for entry in library.versions(provision.evidence_id):
        if entry.valid_from is None or entry.valid_from <= as_of:
            continue
        after = library.load(entry)
        if not is_promulgated(after, as_of):
            return
        when = f"({after.amended_on} 공포)" if after.edition and after.edition.promulgated else ""
        if after.deleted:
            heirs = _heirs(library, after)
            then = f" 그 뒤에는 {heirs}에서 정합니다." if heirs else ""
            yield f"{start_of(after)}부터 삭제될 예정입니다{when}.{then}"
        else:
            gist = _gist(before.text, after.text)
            yield f"{start_of(after)}부터 시행될 개정이 있습니다{when}{gist}."
        before = after


def _gist(before: str, after: str) -> str:
    """The first edit, in a few words."""
    runs = groupby(differences(before, after), key=lambda segment: segment.operation == "kept")
    edits = [list(run) for kept, run in runs if not kept]
    if not edits:
        return ""
    edit = next((each for each in edits if len(each[-1].text.strip()) > 2), edits[0])  # not just ①
    gist = " → ".join(f"‘{shorten(part.text, 60, placeholder='…')}’" for part in edit)
    if len(edit) == 1:
        gist += " 추가" if edit[0].operation == "added" else " 삭제"
    return f": {gist}" + (f" 외 {len(edits) - 1}곳" if edits[1:] else "")


def confirmed_on(source: Source) -> date | None:
    return max(
        (edition.confirmed for edition in source.editions if edition.confirmed), default=None
    )


def flaws(source: Source) -> list[str]:
    found = ", ".join(flaw.label for flaw in source.flaws)
    notice = f"「{source.name}」 파일은 온전하지 않을 수 있으니 원문과 대조하세요: {found}."
    return [notice] if found else []


def ageing(source: Source, day: date) -> str | None:
    """A warning once nobody has checked for amendments in a long while before `day`."""
    issued = [d for e in source.editions for d in (e.promulgated, e.effective) if d]
    if confirmed := confirmed_on(source):
        if day - confirmed > CONFIRMATION_KEEPS:
            return (
                f"{confirmed} 이후로 현행 여부를 확인하지 않았습니다. 그 뒤 개정되었을 수 있습니다."
            )
    elif issued and day - max(issued) > UNCONFIRMED_EDITION_KEEPS:
        return (
            f"{max(issued)} 판 이후로 현행 여부를 확인한 기록이 없습니다. 개정되었을 수 있습니다."
        )
    return None


def outdated_grounds(library: Library, provision: Provision, as_of: date) -> Iterator[str]:
    """For a case or a rule: the deleted articles and repealed Acts that it rests on."""
    subject = "이 사례가 적용ㆍ인용한" if provision.kind == Kind.CASE else "이 규정이 인용한"
    if gone := _deleted_targets(library, provision, as_of):
        named = "; ".join(
            f"{_short_name(library, key)} " + ", ".join(_with_heir(library, e) for e in entries)
            for key, entries in groupby(gone[:_MOST_NAMED], key=lambda entry: entry.source)
        )
        more = f" 외 {len(gone) - _MOST_NAMED}개" if gone[_MOST_NAMED:] else ""
        yield f"{subject} 다음 조문은 삭제되었습니다: {named}{more}."
    for repeal, acts in repealed_acts(provision.text, as_of):
        yield f"{subject} {repeal_notice(repeal, acts)}"


def _with_heir(library: Library, deleted: Entry) -> str:
    """제47조(→ 금융소비자보호법 제19조)."""
    for heir in successors(library.load(deleted)):
        key, _, citation_id = heir.partition(ID_SEPARATOR)
        return f"{deleted.citation_id}(→ {_short_name(library, key)} {citation_id})"
    return deleted.citation_id


def _short_name(library: Library, key: str) -> str:
    source = library.sources.get(key)
    return min([source.name, *source.short_names], key=len) if source else key


def repeal_notice(repeal: Repeal, acts: list[str]) -> str:
    names = ", ".join(acts)
    return f"{names}은 {repeal.effective} 폐지되었습니다. 지금은 {repeal.by} 등에서 정합니다."


def _deleted_targets(library: Library, provision: Provision, as_of: date) -> list[Entry]:
    references = library.references_from(provision.evidence_id, as_of)
    entries = (library.entry(t, as_of) for t in dict.fromkeys(r.target for r in references))
    gone = [entry for entry in entries if entry and entry.deleted]
    return sorted(gone, key=lambda entry: (move_of(entry.evidence_id) is None, entry.source))


def later_case(provision: Provision, as_of: date) -> str:
    if provision.case and provision.case.decided:
        return f"기준일({as_of}) 뒤인 {provision.case.decided}에 나온 사례입니다."
    return f"날짜 표시가 없고, 기준일({as_of}) 전에 나왔다고 볼 수 없는 사례입니다."


def reversal(library: Library, provision: Provision, as_of: date) -> Iterator[str]:
    reverser = provision.case and provision.case.reversed_by
    if reverser and (later := library.in_force(reverser, as_of)):
        facts = [later.citation_id, later.case.outcome if later.case else None]
        yield f"이 판결은 상급심({', '.join(filter(None, facts))})에서 파기되거나 바뀌었습니다."


def since_the_reply(library: Library, reply: Provision, as_of: date) -> Iterator[str]:
    """A 법령해석 or 비조치의견서 holds only while the provisions that it read are unchanged."""
    if reply.case and reply.case.outcome == VOID:
        yield "이 회신 또는 그 대상인 지침은 효력이 없습니다(무효ㆍ철회). 근거로 삼지 마세요."
    if reply.valid_from is None:
        yield "회신일을 알 수 없어, 해석한 조문이 그 뒤에 바뀌었는지 확인하지 못했습니다."
        return
    amended: dict[str, date] = {}
    for reference in library.references_from(reply.evidence_id, as_of):
        target = library.in_force(reference.target, as_of)
        if target and reference.relation is Relation.INTERPRETS:
            day = _last_amended(target, reference.target_pinpoint, as_of)
            name = f"{_short_name(library, target.source)} {target.citation_id}"
            if day > amended.get(name, reply.valid_from):
                amended[name] = day
    if amended:
        named = ", ".join(f"{name}({day})" for name, day in list(amended.items())[:_MOST_NAMED])
        more = f" 외 {len(amended) - _MOST_NAMED}개" if len(amended) > _MOST_NAMED else ""
        yield (
            f"회신일({reply.valid_from}) 뒤에 해석 대상 조문이 개정되었습니다: {named}{more}. "
            "지금도 같은 결론인지 확인하세요."
        )


def _last_amended(provision: Provision, part: str, as_of: date) -> date:
    """Of the 항 named, if there is one. Its marks reach back beyond the stored editions."""
    paragraphs = (
        c for c in provision.clauses if c.label.endswith("항") and part.startswith(c.label)
    )
    paragraph = next(paragraphs, None)
    words = provision.text[paragraph.start : paragraph.stop] if paragraph else provision.text
    days = marked_days(words) | rewritten_days(provision.text)
    unmarked = provision.amended_on not in marked_days(provision.text)
    if provision.amended_on and provision.valid_from and (provision.amended_on in days or unmarked):
        days.add(provision.valid_from)
    return max((day for day in days if day <= as_of), default=date.min)
