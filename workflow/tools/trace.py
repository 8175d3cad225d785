"""Walk the reference graph from one provision, nearest first."""

from collections import deque
from datetime import date

from pydantic import BaseModel, Field

from data.law.library import Library
from data.law.reference import Relation
from workflow.tools.arguments import Direction

MOST_REACHED = 100


class Reached(BaseModel):
    evidence_id: str
    title: str
    depth: int
    via: str = Field(description="The provision one step nearer to the start")
    relation: Relation = Field(description="What the citing provision does to the cited one")
    in_force: bool = Field(description="False: deleted or not in the corpus, so not followed")


class TraceReply(BaseModel):
    evidence_id: str
    direction: Direction
    reached: list[Reached]
    truncated: bool = Field(description=f"More than {MOST_REACHED} lie within max_depth")
    as_of: date


def trace(
    library: Library, start: str, direction: Direction, max_depth: int, as_of: date
) -> TraceReply:
    reply = TraceReply(
        evidence_id=start, direction=direction, reached=[], truncated=False, as_of=as_of
    )
    seen, frontier = {start}, deque([(start, 1)])
    while frontier:
        via, depth = frontier.popleft()
        for other, relation in _neighbours(library, via, direction, as_of):
            if other in seen:
                continue
            if len(reply.reached) == MOST_REACHED:
                reply.truncated = True
                return reply
            seen.add(other)
            entry = library.entry(other, as_of)
            in_force = entry is not None and not entry.deleted
            reply.reached.append(
                Reached(
                    evidence_id=other,
                    title=entry.title if entry else "",
                    depth=depth,
                    via=via,
                    relation=relation,
                    in_force=in_force,
                )
            )
            if in_force and depth < max_depth:
                frontier.append((other, depth + 1))
    return reply


def _neighbours(
    library: Library, evidence_id: str, direction: Direction, as_of: date
) -> list[tuple[str, Relation]]:
    """Decrees and penalties come first, so that a flood of cases cannot crowd them out."""
    if direction is Direction.UPSTREAM:
        pairs = [(r.target, r.relation) for r in library.references_from(evidence_id, as_of)]
    else:
        pairs = [(r.origin, r.relation) for r in library.references_to(evidence_id, as_of)]
    order = [Relation.IMPLEMENTS, Relation.PENALISES, Relation.CITES, Relation.APPLIES]
    return sorted(pairs, key=lambda pair: order.index(pair[1]))
