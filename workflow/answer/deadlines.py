"""How long a question, and each of its steps, may take."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Deadlines:
    """In seconds. A step also gets no more than its share of what is left of the request."""

    request: float = 120
    classify: float = 20
    draft: float = 30
    search: float = 30
    rerank: float = 20
    synthesize: float = 60
