"""One step of a traced request. Parents are passed by hand, so concurrent traces cannot mix."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from workflow.replies import Usage

SpanKind = Literal["span", "generation", "retriever", "guardrail", "tool", "agent"]


@dataclass(frozen=True)
class Span:
    """Counts usage and prompt versions for its whole trace, whether or not Langfuse is on."""

    trace_id: str
    user_id: str | None = None
    usage: Usage = field(default_factory=Usage)
    prompt_versions: dict[str, str] = field(default_factory=dict)
    observation: Any = None  # Langfuse's, when tracing is on

    @contextmanager
    def child(
        self, name: str, input: object = None, *, kind: SpanKind = "span", **details: Any
    ) -> Iterator["Span"]:
        if self.observation is None:
            yield self
            return
        from langfuse import propagate_attributes

        with propagate_attributes(user_id=self.user_id):
            observation = self.observation.start_observation(
                name=name, as_type=kind, input=input, **details
            )
        with replace(self, observation=observation).running() as span:
            yield span

    @contextmanager
    def running(self) -> Iterator["Span"]:
        try:
            yield self
        except BaseException as error:
            # A status message is not masked, so it gets the type and the metadata gets the words.
            failure = {"error": str(error)}
            self.record(None, level="ERROR", status_message=type(error).__name__, metadata=failure)
            raise
        finally:
            if self.observation is not None:
                self.observation.end()

    def record(self, output: object, **details: Any) -> None:
        if self.observation is not None:
            self.observation.update(output=output, **details)

    def explain(self, output: Callable[[], object]) -> None:
        """Record what is worth working out only when someone will read it."""
        if self.observation is not None:
            self.record(output())
