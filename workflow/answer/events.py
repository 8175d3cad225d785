"""The events that pass between the steps. Each carries what the next step works on."""

from pydantic import InstanceOf
from workflows.events import Event, StartEvent, StopEvent

from data.law.source import Lane
from workflow.answer.calls import Calls
from workflow.answer.choice import Choice
from workflow.answer.progress import LanesOpened, Progress
from workflow.answer.question import Findings, Question
from workflow.answer.shortlist import Option, Shortlist
from workflow.replies import Answer
from workflow.search.inquiry import Hit, Inquiry


class Asked(StartEvent):
    question: InstanceOf[Question]


class _Underway(Event):
    question: InstanceOf[Question]
    calls: Calls | None  # None with no LLM


class LaneOpened(_Underway):
    inquiry: InstanceOf[Inquiry]
    opened: LanesOpened
    lane: Lane


class LaneSearched(Event):
    search: LaneOpened
    hits: list[InstanceOf[Hit]]


class Ranked(_Underway):
    findings: InstanceOf[Findings]


class Chosen(Event):
    question: InstanceOf[Question]
    findings: InstanceOf[Findings]
    likeliest: list[InstanceOf[Option]]  # shown to the model or not
    shortlist: InstanceOf[Shortlist]
    choice: InstanceOf[Choice]


class Progressed(Event):
    """Written to the stream, for the caller."""

    progress: Progress


class Answered(StopEvent):
    answer: Answer
