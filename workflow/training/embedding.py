"""Train the matcher: a question's vector is pulled to its clause, and pushed from rivals."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.sparse import csr_array, diags_array, vstack
from scipy.sparse.linalg import norm

from data.vocabulary.matcher import WIDTH, Floats, Matcher, TermIds, unit
from workflow.training.corpus import Corpus, Example, bags_matrix

_EPOCHS, _BATCH, _RATE = 6, 256, 0.005
_SHARPNESS = 12
_NOTHING = (
    0.45  # the cosine that a clause must beat, and that no clause may reach where none decides
)
_DROPPED = 0.35, 0.15  # of a question's terms, and of a clause's
_RIVALS, _RIVALS_DRAWN, _STRANGERS, _MOST_RIGHT = 40, 4, 200, 8
_RAREST = 6  # clauses that a term must be in; a question counts for three
_MASKED = -1e4


def train_matcher(corpus: Corpus, examples: Sequence[Example]) -> Matcher:
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    terms, rarity = _vocabulary(corpus, examples)
    clauses = csr_array(corpus.matrix(terms) @ diags_array(rarity))
    questions = csr_array(bags_matrix([e.terms for e in examples], terms) @ diags_array(rarity))
    vectors = _start(clauses, questions, examples)
    parameter = torch.from_numpy(vectors).requires_grad_()
    optimizer = torch.optim.Adam([parameter], _RATE, fused=True)
    batches = -(-len(examples) // _BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _EPOCHS * batches)
    for epoch in range(_EPOCHS):
        if epoch % 2 == 0:
            rivals = _rivals(unit(questions @ vectors), unit(clauses @ vectors), corpus, examples)
        for numbers in np.array_split(random.permutation(len(examples)), batches):
            batch = [examples[number] for number in numbers]
            drawn = rivals[
                numbers[:, None], random.integers(_RIVALS, size=(len(batch), _RIVALS_DRAWN))
            ]
            shown = _shown(corpus, batch, drawn.ravel(), random)
            bags = vstack([questions[numbers], clauses[shown]], format="csr")
            dropped = np.where(np.arange(bags.nnz) < bags.indptr[len(batch)], *_DROPPED)
            bags.data *= random.random(bags.nnz) > dropped
            # SciPy's sparse product is far quicker than torch's, so the last step back is ours.
            sums = torch.from_numpy(bags @ vectors).requires_grad_()
            (slope,) = torch.autograd.grad(_loss(sums, corpus, batch, shown), sums)
            parameter.grad = torch.from_numpy(bags.T @ slope.numpy())
            optimizer.step()
            schedule.step()
    return Matcher.of(terms, vectors * rarity[:, None])


def _vocabulary(corpus: Corpus, examples: Sequence[Example]) -> tuple[TermIds, Floats]:
    asked = np.array([term for example in examples for term in example.terms], np.uint32)
    terms = np.unique(np.concatenate([corpus.terms, asked]))
    in_clauses = np.bincount(corpus.matrix(terms).indices, minlength=terms.size)
    in_questions = np.bincount(terms.searchsorted(asked), minlength=terms.size)
    kept = in_clauses / 2 + 3 * in_questions >= _RAREST
    rarity = np.log((len(corpus.entries) + len(examples)) / (in_clauses + in_questions))
    return terms[kept], rarity[kept].astype(np.float32)


def _start(clauses: csr_array, questions: csr_array, examples: Sequence[Example]) -> Floats:
    """Terms that occur together start near each other: an SVD of clauses, questions and pairs."""

    def scaled(matrix: csr_array) -> csr_array:
        return csr_array(diags_array(1 / (norm(matrix, axis=1) + 1e-6)) @ matrix, dtype=np.float32)

    tied = [number for number, example in enumerate(examples) if example.clauses]
    pairs = scaled(questions[tied]) + scaled(clauses[[examples[n].clauses[0] for n in tied]])
    stacked = vstack([scaled(clauses), scaled(questions), pairs], format="csr")
    basis = torch.randn(stacked.shape[1], WIDTH)
    for _ in range(2):  # subspace iteration; only the span matters
        basis = torch.linalg.qr(torch.from_numpy(stacked.T @ (stacked @ basis.numpy()))).Q
    return np.ascontiguousarray(unit(basis.numpy()) * np.float32(0.8))


def _rivals(
    questions: Floats, clauses: Floats, corpus: Corpus, examples: Sequence[Example]
) -> np.ndarray:
    """The nearest clauses. For a question on a firm's rule, that firm's."""
    rivals = np.zeros((len(examples), _RIVALS), int)
    firms = np.array([example.firm for example in examples])
    for firm in np.unique(firms):
        rows, theirs = np.flatnonzero(firms == firm), np.flatnonzero(corpus.owners == firm)
        among = torch.from_numpy(clauses[theirs]).T
        for part in np.array_split(rows, len(rows) // 1000 + 1):
            rivals[part] = theirs[(torch.from_numpy(questions[part]) @ among).topk(_RIVALS).indices]
    return rivals


def _shown(
    corpus: Corpus, batch: Sequence[Example], rivals: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """The right clauses, a neighbour of each, the rivals, and some at random."""
    tied = [example.clauses for example in batch if example.clauses]
    right = [random.permutation(clauses)[:_MOST_RIGHT] for clauses in tied]
    beside = [random.choice(corpus.rows_of[corpus.entries[c[0]].evidence_id]) for c in tied]
    strangers = random.integers(len(corpus.entries), size=_STRANGERS)
    return np.unique(np.concatenate([*right, beside, rivals, strangers]).astype(int))


def _loss(
    sums: torch.Tensor, corpus: Corpus, batch: Sequence[Example], shown: np.ndarray
) -> torch.Tensor:
    right = np.zeros((len(batch), len(corpus.entries)), bool)
    unfair = np.zeros_like(right)  # to push away: a related provision
    for number, example in enumerate(batch):
        right[number, example.clauses] = True
        for related in example.row.related:
            unfair[number, corpus.rows_of.get(related, [])] = True
    right, unfair = right[:, shown], unfair[:, shown]
    # Another firm, or the law itself, may well say the same as a firm's rule.
    unfair |= corpus.owners[shown] != np.array([example.firm for example in batch])[:, None]
    asked, clauses = torch.split(torch.nn.functional.normalize(sums), [len(batch), len(shown)])
    cosines = (asked @ clauses.T).masked_fill(torch.from_numpy(unfair & ~right), _MASKED)
    chances = (_SHARPNESS * torch.nn.functional.pad(cosines, (0, 1), value=_NOTHING)).log_softmax(1)
    wanted = torch.from_numpy(np.column_stack([right, ~right.any(axis=1)]))
    some = chances.masked_fill(~wanted, _MASKED).logsumexp(1)
    each = (chances * wanted).sum(1) / wanted.sum(1)
    keyed = torch.tensor([bool(example.row.key) for example in batch])
    return -torch.where(keyed, (some + each) / 2, some).mean()
