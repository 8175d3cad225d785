"""Fit the small models that weigh signals."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from data.vocabulary.matcher import Floats
from workflow.search.tuning import Network, Sought
from workflow.training.corpus import Example, bags_matrix

_BATCH, _RATE, _DECAY = 64, 0.01, 0.05
_MASKED = -1e4
_SMALLEST_VOTE, _CASE_SHARE = 0.15, 8


class Choice(NamedTuple):
    """The candidates for one question. If none is right, the right choice is nothing."""

    signals: Floats
    right: Sequence[bool]
    partly: Sequence[bool]  # in a right provision, if not its deciding clause


class Learner:
    """A Network while it is being fitted. It scales its signals by those of a sample."""

    def __init__(self, sample: torch.Tensor, hidden: Sequence[int], slack: float = 0.05) -> None:
        self._mean, self._spread = sample.mean(0), sample.std(0) + slack
        sizes = pairwise([len(self._mean), *hidden, 1])
        self.layers = torch.nn.ModuleList(torch.nn.Linear(*size) for size in sizes)

    def score(self, rows: torch.Tensor) -> torch.Tensor:
        rows = (rows - self._mean) / self._spread
        for depth, layer in enumerate(self.layers):
            rows = layer(rows.relu() if depth else rows)
        return rows[..., 0]

    def network(self) -> Network:
        parts = list(self.layers.state_dict().values())
        parts[0] = parts[0] / self._spread  # so that serving needs no scaling
        parts[1] = parts[1] - parts[0] @ self._mean
        stacked = [torch.vstack([w.T, b]) for w, b in zip(parts[::2], parts[1::2], strict=True)]
        return Network([layer.double().round(decimals=4).tolist() for layer in stacked])


def fit_choices(choices: Sequence[Choice], hidden: Sequence[int], steps: int) -> Network:
    """A softmax over each question's candidates and nothing, whose log-odds are 0."""
    signals = [torch.from_numpy(choice.signals) for choice in choices]
    marks = [torch.tensor([c.right, c.partly, [True] * len(c.right)]).T for c in choices]

    def loss(score: Callable[[torch.Tensor], torch.Tensor]) -> torch.Tensor:
        batch = torch.randint(len(choices), (_BATCH,)).tolist()
        right, partly, real = pad_sequence([marks[n] for n in batch], True).unbind(2)
        scores = score(pad_sequence([signals[n] for n in batch], True)).masked_fill(~real, _MASKED)
        chances = torch.nn.functional.pad(scores, (1, 0)).log_softmax(1)
        wanted = torch.stack([right, partly])
        wanted = torch.cat([~wanted.any(2, keepdim=True), wanted], 2)
        return -chances.masked_fill(~wanted, _MASKED).logsumexp(2).mean()

    return _fit(torch.cat(signals[::5]), hidden, steps, loss)


def fit_odds(signals: Floats, right: Sequence[bool]) -> Network:
    rows, wanted = torch.from_numpy(signals), torch.tensor(right).float()
    entropy = torch.nn.functional.binary_cross_entropy_with_logits
    return _fit(rows, [8], 600, lambda score: entropy(score(rows), wanted))


def fit_sought(examples: Sequence[Example]) -> dict[int, list[float]]:
    counts = Counter(term for example in examples for term in (0, *example.own_terms))
    terms = np.array(sorted(term for term, count in counts.items() if count > 2), np.uint32)
    bags = bags_matrix([dict.fromkeys((0, *e.own_terms), 1.0) for e in examples], terms)
    wanted = np.eye(len(Sought), dtype=np.float32)[[example.sought for example in examples]]
    # Far more examples ask for rules than for cases, though staff ask for both.
    shares = np.array([[_CASE_SHARE if e.sought.is_case else 1] for e in examples], np.float32)
    votes = torch.zeros(terms.size, len(Sought))
    optimizer = torch.optim.Adam([votes], 0.05)
    for _ in range(250):
        chances = torch.from_numpy(bags @ votes.numpy()).softmax(1).numpy()
        votes.grad = (
            torch.from_numpy(bags.T @ (shares * (chances - wanted))) + votes + votes.sign() / 4
        )
        optimizer.step()
    rows = zip(terms.tolist(), votes.double().round(decimals=2).tolist(), strict=True)
    return {term: row for term, row in rows if max(map(abs, row)) > _SMALLEST_VOTE}


def _fit(
    sample: torch.Tensor,
    hidden: Sequence[int],
    steps: int,
    loss: Callable[[Callable[[torch.Tensor], torch.Tensor]], torch.Tensor],
) -> Network:
    torch.manual_seed(0)
    learner = Learner(sample, hidden)
    optimizer = torch.optim.AdamW(learner.layers.parameters(), _RATE, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    for _ in range(steps):
        optimizer.zero_grad()
        torch.autograd.backward(loss(learner.score))
        optimizer.step()
        schedule.step()
    return learner.network()
