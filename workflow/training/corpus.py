"""Every clause of an index as one sparse matrix, and the examples tied to its rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from data.index.catalog import Record
from data.index.clauses import bags_of
from data.index.frequencies import Frequencies
from data.index.generation import Generation
from data.korean.dates import today
from data.law.library import Entry
from data.law.source import Authority, Lane
from data.vocabulary.glossary import load_glossary
from data.vocabulary.matcher import TermIds
from workflow.evaluation.rows import Question, letters, read_rows
from workflow.search.message import read_message
from workflow.search.readings import clause_name, defines
from workflow.search.tuning import Sought
from workflow.search.wording import Vocabulary, Weights

FOLDS = 4


@dataclass(frozen=True, eq=False)
class Example:
    row: Question
    file: str
    terms: Weights
    own_terms: list[int]  # without the glossary's, or an earlier message's
    clauses: list[int]  # the rows of the corpus that decide it
    sought: Sought
    firm: str  # whose rulebooks it is about, if anyone's
    fold: int


class Corpus:
    def __init__(self, generation: Generation, firms: Sequence[str]) -> None:
        self.generation = generation
        self.firms = list(firms)
        library = generation.library
        frequencies = Frequencies.from_bytes(generation.record(Record.FREQUENCIES))
        self._vocabulary = Vocabulary(frequencies, load_glossary(None))
        self.entries: list[Entry] = []  # of each row
        self.names: list[str] = []
        self.rows_of: dict[str, list[int]] = defaultdict(list)
        self._texts: list[str] = []
        self._defining: list[bool] = []
        bags = []
        for entry in library.entries:
            source = library.sources[entry.source]
            # The weights are published, so they must learn nothing from a real firm's rules.
            private = source.authority is Authority.FIRM_RULE and not self.firm_of(entry.source)
            if private or entry.deleted or source.lane is Lane.CASES or not entry.covers(today()):
                continue
            body = generation.body(entry.key)
            bags.append(bag := bags_of(body.provision, body.clause_terms))
            for path in bag.paths:
                self.rows_of[entry.evidence_id].append(len(self.entries))
                self.entries.append(entry)
                self.names.append(clause_name(body.provision, path))
                self._defining.append(defines(body.provision, path))
                own = body.provision.text[path[-1].start : path[-1].end] if path else ""
                self._texts.append(letters(own))
        self.terms = np.concatenate([bag.terms for bag in bags])
        self._weights = np.concatenate([bag.weights for bag in bags])
        self._sizes = np.concatenate([np.diff(bag.starts) for bag in bags])
        self.owners = np.array([self.firm_of(entry.source) for entry in self.entries])

    def firm_of(self, source: str) -> str:
        return next((firm for firm in self.firms if source.startswith(firm)), "")

    def matrix(self, vocabulary: TermIds) -> csr_array:
        return _matrix(self.terms, self._weights, self._sizes, vocabulary)

    def examples(self, files: Iterable[Path]) -> Iterator[Example]:
        """An example whose clause is not in the index is passed over."""
        library = self.generation.library
        for file in files:
            for row in read_rows(file):
                assert isinstance(row, Question)
                keys = list(map(letters, row.key))
                clauses = [
                    number
                    for evidence_id in dict.fromkeys(row.gold)
                    for number in self.rows_of.get(evidence_id, ())
                    if not keys or any(key in self._texts[number] for key in keys)
                ]
                sought = self._sought(row, clauses)
                if row.gold and not (clauses or (sought.is_case and row.gold[0] in library)):
                    continue
                message = read_message(row.query, row.after or "")
                firm = self.firm_of(row.gold[0]) if row.gold else ""
                # A firm is held out whole, and so are one writer's wordings of one matter.
                matter = crc32(f"{file.name}{row.key or row.query}".encode())
                yield Example(
                    row,
                    file.stem,
                    self._vocabulary.read(message.weighted).matchable,
                    self._vocabulary.asking(message.text),
                    clauses,
                    sought,
                    firm,
                    (self.firms.index(firm) if firm else matter) % FOLDS,
                )

    def _sought(self, row: Question, clauses: list[int]) -> Sought:
        library = self.generation.library
        entry = library.entry(row.gold[0], today()) if row.gold else None
        if entry is None:
            return Sought.JUDGMENT if row.lanes == [Lane.CASES] else Sought.RULE
        forums = {Authority.COURT: Sought.JUDGMENT, Authority.MEDIATION: Sought.MEDIATION}
        otherwise = Sought.PENALTY if entry.penalises else Sought.RULE
        if row.key and any(self._defining[number] for number in clauses):
            otherwise = Sought.DEFINITION
        return forums.get(library.sources[entry.source].authority, otherwise)


def bags_matrix(bags: Sequence[Weights], vocabulary: TermIds) -> csr_array:
    terms = np.array([term for bag in bags for term in bag], np.uint32)
    weights = np.array([weight for bag in bags for weight in bag.values()], np.float32)
    return _matrix(terms, weights, np.array(list(map(len, bags))), vocabulary)


def _matrix(
    terms: TermIds, weights: np.ndarray, sizes: np.ndarray, vocabulary: TermIds
) -> csr_array:
    columns = np.minimum(vocabulary.searchsorted(terms), vocabulary.size - 1)
    known = vocabulary[columns] == terms
    rows = np.repeat(np.arange(len(sizes)), sizes)
    return csr_array(
        (weights[known], (rows[known], columns[known])), shape=(len(sizes), vocabulary.size)
    )
