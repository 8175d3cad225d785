"""How one provision stands on one day, with all that a citation must say about it."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from data.errors import NotFoundError
from data.korean.dates import today
from data.law.library import Library
from data.law.provision import Kind, Provision
from data.law.source import Edition, Lane, Source
from data.versions import notices
from data.versions.links import official_url
from data.versions.successors import successors

Status = Literal["in_force", "deleted", "pending"]

UNDATED = "시행일 표시가 없어 어느 날짜에나 시행 중인 것으로 봅니다"


@dataclass(frozen=True, slots=True)
class Standing:
    provision: Provision
    status: Status
    successors: list[str]
    notices: list[str]
    effective_date: date | None
    version: str
    url: str | None


def standing(library: Library, evidence_id: str, as_of: date) -> Standing:
    entry = library.entry(evidence_id, as_of)
    provision = library.load(entry) if entry else _pending(library, evidence_id, as_of)
    source = library.sources[provision.source]
    status: Status = "pending" if entry is None else "deleted" if entry.deleted else "in_force"
    now = today()
    told = [doubt.notice for doubt in provision.doubts if doubt.start <= as_of < doubt.end]
    if status == "pending":
        told.insert(
            0,
            f"이 문언은 {notices.start_of(provision)}부터 시행되므로 기준일({as_of})의 근거로 "
            "쓰지 않습니다. 그 전의 문언은 없거나 저장되어 있지 않습니다.",
        )
    elif status == "deleted":
        told.insert(0, notices.deletion(library, provision))
    else:
        told += notices.reversal(library, provision, as_of)
        if source.authority.replies:
            told += notices.since_the_reply(library, provision, as_of)
        told += notices.upcoming(library, provision, as_of)
        told += notices.flaws(source)
        if source.lane != Lane.LAWS:
            told += notices.outdated_grounds(library, provision, as_of)
        if provision.valid_until is None and (old := notices.ageing(source, min(as_of, now))):
            told.append(old)
    return Standing(
        provision=provision,
        status=status,
        successors=successors(provision) if provision.deleted else [],
        notices=list(dict.fromkeys(told)),
        effective_date=_effective_date(provision, as_of),
        version=_version(source, provision, as_of),
        url=official_url(source, provision, entry is not None and entry.covers(now)),
    )


def _pending(library: Library, evidence_id: str, as_of: date) -> Provision:
    """The first text still to come, if it had been promulgated by then."""
    name = notices.name_of(library, evidence_id)
    versions = library.versions(evidence_id)
    if not versions:
        raise NotFoundError(f"{name}: 저장된 자료에 없습니다.")
    first = library.load(versions[0])
    if notices.is_promulgated(first, as_of) and not first.deleted:
        return first
    if first.kind == Kind.CASE:
        reason = notices.later_case(first, as_of)
    elif first.deleted:
        reason = f"삭제되기 전인 기준일({as_of})의 문언은 저장되어 있지 않습니다."
    else:
        reason = f"기준일({as_of})의 문언이 없습니다. 저장된 문언은 {first.valid_from}부터입니다."
    raise NotFoundError(f"{name}: {reason}", [evidence_id])


def _effective_date(provision: Provision, as_of: date) -> date | None:
    """A text with no dated change is known to be in force when its edition is."""
    if provision.case:
        return provision.case.decided
    effective = provision.edition and provision.edition.effective
    if provision.amended_on is None and effective and provision.valid_from and effective <= as_of:
        return max(effective, provision.valid_from)
    return provision.valid_from


def edition_label(edition: Edition) -> str:
    """제17112호, 2020-03-24 공포, 2021-03-25 시행."""
    number = edition.number and edition.number.removeprefix("제").removesuffix("호")
    facts = [
        number and f"제{number}호",
        edition.promulgated and f"{edition.promulgated} 공포",
        edition.effective and f"{edition.effective} 시행",
    ]
    return ", ".join(fact for fact in facts if fact)


def _version(source: Source, provision: Provision, as_of: date) -> str:
    if case := provision.case:
        return f"{case.tribunal} {case.decided or '(날짜 표시 없음)'}"
    edition = _edition_used(source, provision, as_of)
    is_dated = edition.promulgated or edition.effective
    facts = [f"{edition_label(edition)}판" if is_dated else UNDATED]
    if provision.amended_on and provision.valid_from != edition.effective:
        facts.append(f"이 문언은 {notices.start_of(provision)}부터")
    if provision.valid_until:
        facts.append(f"{provision.valid_until - timedelta(days=1)}까지 적용")
    confirmed = notices.confirmed_on(source)
    facts.append(f"{confirmed} 현행 확인" if confirmed else "현행 확인 기록 없음")
    return " · ".join(facts)


def _edition_used(source: Source, provision: Provision, as_of: date) -> Edition:
    """A text that never changed again is also that of the last edition to have started."""
    own = provision.edition or Edition()
    if provision.valid_until or provision.kind == Kind.ANNEX or own not in source.editions:
        return own
    later = source.editions[source.editions.index(own) :]
    started = [each for each in later if (each.effective or each.promulgated or as_of) <= as_of]
    return started[-1] if started else own
