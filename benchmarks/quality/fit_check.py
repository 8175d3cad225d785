"""Fit the odds that the checker gives a memo's claims, or a firm's rules, and cross-validate them.

python -m benchmarks.quality.fit_check memos|rulebooks HOME    # a home with the public sources
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec
import torch
from torch.nn.functional import dropout, pad
from torch.nn.utils.rnn import pad_sequence

from benchmarks.quality.examples import NONE, QUESTIONS, Bench, Example
from data.vocabulary.matcher import EXAMPLES
from workflow.check.alignment import MEMO_WEIGHTS, RULEBOOK_WEIGHTS, Odds, as_matrix
from workflow.check.verdict import believed
from workflow.conflicts.pairing import likeliest
from workflow.search.tuning import Network

FOLDS, NETWORKS = 3, 3  # the shipped network is the mean of so many
HIDDEN, STEPS, BATCH = 48, 1500, 64
WEIGHTS = {"altered": 0.15, "strange": 0.12}  # a strange noun is often harmless
CLAUSE_SHARE = 0.3  # of the loss; the rest asks only for the right label, by whichever rule
UNDECIDED = -1.5  # the log of what finding no rule earns, where the right label earns 1
LEAST_SEEN = 12
MASKED = -1e4
# Search gives lower odds to sources that it was not trained on, and no example here has one.
UNFAMILIAR_SHARE, UNFAMILIAR_DROP = 0.3, 1.8


def fit(examples: Sequence[Example], labels: list[str], networks: int) -> Odds:
    seen = Counter(
        name
        for e in examples
        for name in {n for a in e.alignments for n, v in a.signals.items() if v}
    )
    names = sorted(name for name, count in seen.items() if count >= LEAST_SEEN)
    columns = {name: column for column, name in enumerate(names)}
    rows = [
        torch.from_numpy(as_matrix([a.signals for a in e.alignments], columns)) for e in examples
    ]
    mean, spread = torch.cat(rows).mean(0), torch.cat(rows).std(0) + 0.25
    signals = (pad_sequence(rows, True) - mean) / spread
    real = pad_sequence([torch.ones(len(each), dtype=torch.bool) for each in rows], True)
    right = pad_sequence(
        [torch.tensor(e.right or [False] * len(e.alignments)) for e in examples], True
    )
    wanted = torch.tensor([[label in e.labels for label in labels] for e in examples])
    undecided = torch.tensor([0 if NONE in e.labels else UNDECIDED for e in examples])
    shares = torch.tensor([CLAUSE_SHARE * bool(e.right) for e in examples])
    weights = torch.tensor([WEIGHTS.get(e.origin, 1.0) for e in examples])

    def loss(batch: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
        about = pad(logits[..., 0].masked_fill(~real[batch], MASKED), (1, 0)).log_softmax(1)
        labelled = logits[..., 1:].log_softmax(2).masked_fill(~wanted[batch, None], MASKED)
        none, both = about[:, 0], about[:, 1:] + labelled.logsumexp(2)
        by_clause = both.masked_fill(~right[batch], MASKED).logsumexp(1)
        by_clause = torch.where(right[batch].any(1), by_clause, none)
        by_any = torch.logaddexp(both.logsumexp(1), none + undecided[batch])
        return -(weights[batch] * torch.lerp(by_any, by_clause, shares[batch])).mean()

    odds = (
        torch.tensor([name.endswith(" odds") + (name == "cosine") / 3 for name in names]) / spread
    )

    def noisy(batch: torch.Tensor) -> torch.Tensor:
        drop = torch.rand(BATCH, 1, 1) * (torch.rand(BATCH, 1, 1) < UNFAMILIAR_SHARE)
        return dropout(signals[batch] - UNFAMILIAR_DROP * drop * odds, 0.2)

    inner, outer, biases = [], [], []
    for seed in range(networks):
        torch.manual_seed(seed)
        first, second = (
            torch.nn.Linear(len(names), HIDDEN),
            torch.nn.Linear(HIDDEN, 1 + len(labels)),
        )
        optimizer = torch.optim.AdamW(
            [*first.parameters(), *second.parameters()], 0.01, weight_decay=0.1
        )
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, STEPS)
        for _ in range(STEPS):
            batch = torch.randint(len(examples), (BATCH,))
            optimizer.zero_grad()
            loss(batch, second(dropout(first(noisy(batch)).relu(), 0.3))).backward()
            optimizer.step()
            schedule.step()
        scaled = first.weight / spread  # so that serving needs no scaling
        inner.append(torch.vstack([scaled.T, first.bias - scaled @ mean]))
        outer.append(second.weight.T)
        biases.append(second.bias)
    layers = [torch.hstack(inner), torch.vstack([*outer, sum(biases)]) / networks]
    return Odds(names, labels, Network([e.double().round(decimals=3).tolist() for e in layers]))


def cross_validate(examples: Sequence[Example], labels: list[str]) -> None:
    folds = {group: n % FOLDS for n, group in enumerate(sorted({each.group for each in examples}))}
    decide = believed if "match" in labels else likeliest
    counts: Counter[tuple[str, str, str]] = Counter()
    for fold in range(FOLDS):
        odds = fit([each for each in examples if folds[each.group] != fold], labels, 1)
        for each in (each for each in examples if folds[each.group] == fold):
            found = odds.chances([a.signals for a in each.alignments])
            for alignment, chances in zip(each.alignments, found, strict=True):
                alignment.chances = chances
            called, _ = decide(each.alignments) or ("undecided", None)
            counts[each.origin, "/".join(each.labels), called] += 1
    for (origin, label, called), count in sorted(counts.items()):
        print(f"{origin:10}{label:19}called {called:10}{count:5}")


def main(kind: str, home: str) -> None:
    bench, files = Bench(Path(home)), sorted((QUESTIONS / kind).iterdir())
    if kind == "memos":
        file, labels = MEMO_WEIGHTS, ["match", "mismatch"]
        examples = [e for path in (*files, QUESTIONS / "claims.jsonl") for e in bench.claims(path)]
    else:
        file, labels = RULEBOOK_WEIGHTS, ["same", "laxer", "stricter"]
        examples = [e for path in files for e in bench.articles(path)]
        examples += [e for path in sorted(EXAMPLES.glob("firms/*/*")) for e in bench.lawful(path)]
    cross_validate(examples, labels)
    file.write_bytes(msgspec.json.encode(fit(examples, labels, NETWORKS)) + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
