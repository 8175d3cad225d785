"""The events that pass between the steps of the question Workflow."""

from pydantic import InstanceOf
from workflows.events import Event, StartEvent, StopEvent

from data.law.source import Lane
from workflow.question.progress import Progress
from workflow.question.run import Run
from workflow.replies import Answer, Citation
from workflow.verify.draft import Draft
from workflow.verify.verifier import Review


class Asked(StartEvent):
    run: InstanceOf[Run]


class _Underway(Event):
    run: InstanceOf[Run]


class LaneOpened(_Underway):
    lane: Lane
    with_draft: bool


class LaneDone(_Underway):
    lane: Lane


class EvidenceReady(_Underway):
    evidence: list[Citation]


class Drafted(_Underway):
    evidence: list[Citation]
    draft: Draft
    shown: int
    earlier: InstanceOf[Review] | None = None  # of the draft that this one repairs


class Rejected(_Underway):
    evidence: list[Citation]
    draft: Draft
    review: InstanceOf[Review]


class Progressed(Event):
    """Written to the stream, for the caller."""

    progress: Progress


class Answered(StopEvent):
    answer: Answer
