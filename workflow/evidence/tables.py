"""Rows of a table as a quote, as a citation's `table`, and as the summary of an answer."""

from collections.abc import Sequence

from data.law.provision import Provision
from data.law.table import Span
from workflow.evidence.cells import Choice
from workflow.evidence.quotes import Quote
from workflow.replies import Citation, QuotedTable

_LONGEST = 900
_LONGEST_NOTES = 500


def quote_rows(provision: Provision, choice: Choice) -> Quote:
    """The unit and headings lead in, and the table's notes limit the quote."""
    best = choice.rows[0].path
    rows = sorted(
        (
            row
            for row in choice.rows
            if row.path[:-1] == best[:-1] and abs(row.path[-1].start - best[-1].start) < _LONGEST
        ),
        key=lambda row: row.path[-1].start,
    )
    table = provision.table_of(best[-1])
    assert table
    above = [(clause.start, clause.end) for clause in best[:-1]]
    lead_in = next(span for span in above if span[1] == table.headings[1])
    notes: list[Span] = []
    if near := [note for note in table.notes if note[1] - table.notes[0][0] <= _LONGEST_NOTES]:
        notes = [(near[0][0], near[-1][1])]
    return Quote(
        provision,
        best if len(rows) == 1 else best[:-1],
        (rows[0].path[-1].start, rows[-1].path[-1].end),
        best,
        lead_in,
        (*(span for span in above if span != lead_in), *notes),
        choice._replace(rows=rows),
    )


def quoted_table(quote: Quote) -> QuotedTable | None:
    if quote.choice is None or quote.lead_in is None:
        return None
    rows, answer, _ = quote.choice
    return QuotedTable(
        above=quote.text(quote.lead_in).rpartition("\n")[0],
        columns=[cell.column for cell in rows[0].cells],
        rows=[[cell.text for cell in row.cells] for row in rows],
        marked=(0, rows[0].cells.index(answer.cell)) if answer else None,
        reading=answer.words if answer else None,
    )


def cell_summary(citations: Sequence[Citation]) -> str | None:
    """Only the leading citation may speak for the answer."""
    if not (citations and (table := citations[0].table) and table.reading):
        return None
    return f"{table.reading} ({citations[0].source_name} {citations[0].citation_id})"
