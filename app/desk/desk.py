"""Refer an answer, rule on it, and show the ruling to the next who asks the same."""

from __future__ import annotations

from collections.abc import Callable, Collection
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from app.audit.log import AuditLog
from app.audit.records import Caller, Event, Record
from app.desk.files import File, Files, number_of
from app.desk.replies import FiledRuling, Referral
from app.requests import MAX_QUESTION_CHARS, ReferralRequest, RulingRequest
from data.citations.citer import Citer
from data.errors import ForbiddenError, JunbeopError, NotFoundError
from data.korean.dates import today
from data.law.library import Library
from workflow.desk.grounds import changed, fingerprints
from workflow.desk.wording import ruling_text
from workflow.replies import Answer, Ruling

if TYPE_CHECKING:
    from workflow.search.searcher import Searcher

_MOST_NOTES = 20


class Desk:
    def __init__(
        self, log: AuditLog, officers: Collection[str], citer: Callable[[], Citer]
    ) -> None:
        self._log, self._officers, self._citer = log, officers, citer
        self.files = Files(log)

    def is_officer(self, caller: Caller) -> bool:
        return caller.name in self._officers

    def require_officer(self, caller: Caller) -> None:
        if not self.is_officer(caller):
            raise ForbiddenError("준법감시 담당자만 할 수 있습니다.")

    def own_reply(self, trace_id: str, caller: Caller) -> Record:
        """Another's answer or check looks exactly like one that never was."""
        for record in self._log.find(trace_id=trace_id, owner=caller, kinds=("answer", "check")):
            return record
        raise NotFoundError("그 trace_id의 기록이 없습니다.")

    def refer(self, request: ReferralRequest, caller: Caller) -> tuple[Referral, bool]:
        """Also whether it is news. An answer has one referral, which a further note reopens."""
        reply = self.own_reply(request.trace_id, caller)
        earlier = self.files.current().get(reply.trace_id, File()).referrals
        note = self._log.masked(request.note or "")
        news = not earlier or note not in ("", earlier[-1].asked)
        if news:
            if len(earlier) >= _MOST_NOTES:
                raise JunbeopError("메모를 더 남길 수 없습니다. 새로 질문한 뒤 문의해 주세요.")
            content = {
                "request": {"note": note},
                "about": {"kind": reply.kind, "question": reply.asked[:MAX_QUESTION_CHARS]},
            }
            event = Event.by(caller, "referral", reply.trace_id, "referred", content, reply.user_id)
            self._log.append(event)
        return self._referral(self._file(reply.trace_id), self._citer), news

    def referrals(self, caller: Caller) -> list[Referral]:
        citer = cache(self._citer)  # each call would ask the index for its generation
        found = [
            self._referral(file, citer)
            for file in self.files.current().values()
            if (file.referrals and file.referrals[0].owner == caller)
            or (self.is_officer(caller) and (file.referrals or file.ruling))
        ]
        found.sort(key=lambda referral: referral.referred_at)
        queue = [each for each in found if each.state in ("waiting", "stale")]
        return queue + [each for each in found[::-1] if each.state not in ("waiting", "stale")]

    def rule(self, referral_id: str, request: RulingRequest, caller: Caller) -> FiledRuling:
        """A second ruling replaces the first."""
        self.require_officer(caller)
        self._file(referral_id)
        citer, day = self._citer(), today()
        grounds = fingerprints(citer, request.grounds, day)
        if request.publish and not grounds:  # nothing would ever make it stale
            raise JunbeopError("공개하는 회신에는 근거가 하나 이상 있어야 합니다.")
        content = {
            "request": request.model_dump(mode="json"),
            "ruled_on": day.isoformat(),
            "grounds": list(grounds.items()),
        }
        event = Event.by(caller, "ruling", referral_id, request.verdict, content)
        return read_ruling(self._log.append(event), citer.library, day)

    def withdraw(self, referral_id: str, caller: Caller) -> None:
        self.require_officer(caller)
        if (ruling := self._file(referral_id).ruling) is None:
            raise NotFoundError("철회할 회신이 없습니다.")
        content = {"withdraws": number_of(ruling)}
        self._log.append(Event.by(caller, "withdrawal", referral_id, "withdrawn", content))

    def attach(self, answer: Answer, question: str, searcher: Searcher) -> None:
        if record := self.ruling_on(question, answer.as_of, searcher):
            ruling = read_ruling(record, searcher.library, answer.as_of, today())
            answer.rulings = [Ruling(**ruling.model_dump())]
            answer.answer = f"{ruling_text(ruling)}\n\n{answer.answer}"

    def ruling_on(self, question: str, day: date, searcher: Searcher) -> Record | None:
        """The latest on this question that had been made by that day."""
        from workflow.desk.matching import same_question

        wordings = [
            (wording, record)
            for record in self.files.published()
            if record.content["ruled_on"] <= day.isoformat()
            for request in [record.content["request"]]
            for wording in (request["question"], *request["wordings"])
        ]
        place = same_question(searcher, question, [wording for wording, _ in wordings])
        return None if place is None else wordings[place][1]

    def _file(self, referral_id: str) -> File:
        if file := self.files.current().get(referral_id):
            return file
        raise NotFoundError("그 번호의 문의가 없습니다.")

    def _referral(self, file: File, citer: Callable[[], Citer]) -> Referral:
        ruling = file.ruling and read_ruling(file.ruling, citer().library, today())
        first = next(filter(None, [*file.unanswered, *file.referrals, file.decision]))
        about = first.content.get("about", {"kind": "answer", "question": ""})
        decided = "withdrawn" if not ruling else "stale" if ruling.stale else "ruled"
        return Referral(
            id=first.trace_id,
            trace_id=first.trace_id,
            state="waiting" if file.unanswered else decided,
            note="\n".join(dict.fromkeys(filter(None, (each.asked for each in file.referrals)))),
            asker=(first.user_id or first.caller) if file.referrals else "",
            vouched=first.vouched,
            referred_at=first.in_seoul,
            age_seconds=max(0, int((self._log.clock() - first.in_seoul).total_seconds())),
            ruling=ruling,
            **about,
        )


def read_ruling(record: Record, library: Library, *days: date) -> FiledRuling:
    """It is stale unless its grounds read on each of these days as they did for the officer."""
    request, grounds = record.content["request"], dict(record.content["grounds"])
    stale = list(dict.fromkeys(each for day in days for each in changed(library, grounds, day)))
    return FiledRuling(
        **{name: request[name] for name in ("question", "wordings", "text", "verdict")},
        number=number_of(record),
        officer=record.owner.name,
        ruled_on=record.content["ruled_on"],
        grounds=list(grounds),
        stale=bool(stale),
        changed_grounds=stale,
        published=request["publish"],
    )
