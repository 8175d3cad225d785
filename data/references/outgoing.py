"""What one clause refers to."""

from datetime import date

from data.law.library import Library
from data.law.provision import Clause, Provision, pinpoint
from data.law.reference import Reference


def references_in(
    library: Library, provision: Provision, clause_path: tuple[Clause, ...], as_of: date
) -> list[Reference]:
    """The references made by a clause and the items and notes under it, in reading order.

    An empty path stands for the whole provision. Clauses with no label share their parent's
    pinpoint, and so its references.
    """
    depth = len(clause_path)
    inside = {pinpoint(path) for path in provision.paths() if path[:depth] == clause_path}
    references = library.references_from(provision.evidence_id, as_of)
    return [reference for reference in references if reference.origin_pinpoint in inside]
