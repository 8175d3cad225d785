"""Score a check of a whole memo against its statements of law, each marked true or false."""

import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import date

from data.korean.dates import today
from workflow.check.replies import CheckReply, overall
from workflow.evaluation.rows import Memo, Statement
from workflow.evaluation.scoring import Outcome

Check = Callable[[str, date], Awaitable[CheckReply]]


async def score_memo(memo: Memo, check: Check) -> list[Outcome]:
    """An outcome for each statement."""
    start = time.perf_counter()
    reply = await check(memo.text, memo.as_of or today())
    milliseconds = {"check": round((time.perf_counter() - start) * 1000, 2)}
    return list(_outcomes(memo, reply, milliseconds))


def _outcomes(memo: Memo, reply: CheckReply, milliseconds: dict[str, float]) -> Iterator[Outcome]:
    for statement in memo.claims:
        verdict = _verdict(statement, reply)
        if statement.truth:
            scores = {"true claims confirmed": "match", "true claims accused": "mismatch"}
        else:
            scores = {"errors caught": "mismatch", "errors endorsed": "match"}
        expected = "match" if statement.truth else "mismatch"
        yield Outcome(
            text=statement.span,
            scores={
                n: verdict == v for n, v in (scores | {"statements skipped": "skipped"}).items()
            },
            milliseconds=milliseconds,
            missed=verdict != expected,
            expected=[expected],
            got=[verdict],
            degraded=list(reply.degraded),
        )


def _verdict(statement: Statement, reply: CheckReply) -> str:
    """That of the claims which overlap it."""
    start = reply.text.index(statement.span)
    end = start + len(statement.span)
    verdicts = [claim.verdict for claim in reply.claims if claim.start < end and start < claim.end]
    return overall(verdicts) if verdicts else "skipped"
