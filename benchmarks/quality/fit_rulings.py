"""Fit the weights that match rulings, on model-written groups, and print figures from five folds.

python -m benchmarks.quality.fit_rulings    # with the real corpus in JUNBEOP_HOME
"""

import msgspec
import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from app.service import Service
from app.settings import Settings
from benchmarks.quality.examples import QUESTIONS, rows_of
from data.vocabulary.matcher import EXAMPLES
from workflow.desk.matching import FILE, Weights, differences, read_gist
from workflow.training.networks import Learner

FOLDS, MISSES_SHOWN = 5, 0.02
VAGUE_WORDS, NEAR = 3, 0.4
HIDDEN, STEPS, DECAY, SLACK = 16, 300, 0.002, 0.2
MISS, FORM = 3, 4  # what a near miss counts for, and how freely a word learns a cost of its own


def fit(pairs):
    flags, unsaid, signals, same = zip(*((*d, same) for _, d, same in pairs if d), strict=True)
    torch.manual_seed(0)
    forms, places = np.unique([form for each in unsaid for form in each], return_inverse=True)
    owners = torch.tensor([n for n, each in enumerate(unsaid) for _ in each])
    wholes = torch.tensor(np.array(flags))
    words = torch.tensor(np.vstack([each for each in signals if each.size]))
    pair, word = Learner(wholes, [HIDDEN], SLACK), Learner(words, [HIDDEN], SLACK)
    own, wanted = torch.zeros(len(forms), requires_grad=True), torch.tensor(same).float()
    learnt = [own, *pair.layers.parameters(), *word.layers.parameters()]
    optimizer = torch.optim.Adam(learnt, 0.03)
    for _ in range(STEPS):
        costs = softplus(word.score(words) + FORM * own[places])
        odds = pair.score(wholes).index_add(0, owners, -costs)
        loss = binary_cross_entropy_with_logits(odds, wanted, wanted + MISS * (1 - wanted))
        optimizer.zero_grad()
        (loss + DECAY * sum(each.square().sum() for each in learnt if each.numel() > 1)).backward()
        optimizer.step()
    table = zip(forms.tolist(), (FORM * own).double().round(decimals=2).tolist(), strict=True)
    return Weights(pair.network(), word.network(), {f: c for f, c in table if abs(c) >= 0.05})


def vague(searcher, ruled):
    """Messages too short to mean any ruling, such as 수수료는요, each against its nearest."""
    for row in (row for file in sorted(EXAMPLES.glob("*.jsonl")) for row in rows_of(file)):
        if len(row["query"].split()) <= VAGUE_WORDS:
            asked = read_gist(searcher, row["query"])
            cosines = [asked.vector @ gist.vector for gist in ruled]
            if max(cosines) > NEAR and len(asked.forms) <= VAGUE_WORDS:
                yield None, differences(asked, ruled[np.argmax(cosines)]), False


def main():
    torch.set_num_threads(1)
    searcher = Service(Settings(reranker_model="off")).searcher()
    groups = rows_of(QUESTIONS / "rulings-fit.jsonl")
    ruled = [read_gist(searcher, group["question"]) for group in groups]
    pairs = [
        (n % FOLDS, differences(read_gist(searcher, question), ruled[n]), kind == "same")
        for n, group in enumerate(groups)
        for kind in ("same", "other")
        for question in group[kind]
    ]
    taught = [*pairs, *vague(searcher, ruled)]
    folds = [fit([pair for pair in taught if pair[0] != fold]) for fold in range(FOLDS)]
    odds = np.array([folds[fold].odds(*found) if found else -99 for fold, found, _ in pairs])
    same = np.array([same for *_, same in pairs])
    weights = fit(taught)
    weights.line = round(float(np.quantile(odds[~same], 1 - MISSES_SHOWN)), 2)
    FILE.write_bytes(msgspec.json.encode(weights, order="sorted") + b"\n")
    print(f"{np.mean(odds[same] > weights.line):.0%} of {same.sum()} paraphrases pass the line.")


if __name__ == "__main__":
    main()
