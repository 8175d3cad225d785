"""A measured row, and the Markdown table of them."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    unit: str
    ours: float | None
    reference: float | None = None
    reference_name: str = ""
    ratio: float | None = None
    target: str = "report"
    met: bool | None = None
    note: str = ""


def faster(work: str, ours: float, name: str, theirs: float, times: float, note: str = "") -> Row:
    """The ratio is the reference's seconds over ours."""
    ratio = theirs / ours
    return Row(work, "s", ours, theirs, name, ratio, f"≥ {times:g}× as fast", ratio >= times, note)


def within(work: str, ours: float, name: str, theirs: float, times: float, note: str = "") -> Row:
    """The ratio is our seconds over the reference's."""
    ratio = ours / theirs
    return Row(work, "s", ours, theirs, name, ratio, f"≤ {times:g}× the time", ratio <= times, note)


def under(work: str, ours: float, limit: float, unit: str, note: str = "") -> Row:
    return Row(work, unit, ours, target=f"< {_figure(limit, unit)}", met=ours < limit, note=note)


def none_of(work: str, found: int, note: str = "") -> Row:
    return Row(work, "", found, target="0", met=not found, note=note)


def markdown(rows: Iterable[Row]) -> str:
    lines = ["| Work | Ours | Reference | Ratio | Target | Met | Note |", "|---" * 7 + "|"]
    for row in rows:
        named = f" ({row.reference_name})" if row.reference_name else ""
        cells = (
            row.work,
            _figure(row.ours, row.unit),
            _figure(row.reference, row.unit) + named,
            _figure(row.ratio, ""),
            row.target,
            {True: "yes", False: "**no**", None: ""}[row.met],
            " ".join(row.note.split()).replace("|", "\\|"),
        )
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def _figure(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    return f"{value:{',.0f' if value >= 100 else '.3g'}} {unit}".strip()
