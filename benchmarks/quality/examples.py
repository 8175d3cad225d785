"""Labelled claims and firm's rules, each with the rules that the checker sets beside it."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace as changed

from data.citations.citer import Citer
from data.index.generation import Index
from data.index.location import Location
from data.korean.quantities import quantities
from data.law.provision import Provision
from data.law.text import clean
from data.parse.documents import Hints, parse_file
from workflow.check import policy
from workflow.check.actions import MOST_STEPS, Finish
from workflow.check.alignment import Alignment
from workflow.check.dossier import Dossier
from workflow.check.executor import Executor
from workflow.check.law import LawBook
from workflow.check.leads import Leads
from workflow.check.read import read_claim
from workflow.check.shape import Method
from workflow.check.split import Claim, split
from workflow.check.terms import terms_in
from workflow.conflicts.pairing import Pairer
from workflow.search.readings import clause_name
from workflow.search.searcher import Searcher
from workflow.tools.rejections import RejectionLog
from workflow.tools.toolbox import Toolbox

QUESTIONS = Path(__file__).parents[1] / "questions"
AS_OF = date(2027, 1, 2)
NONE = "none"  # no rule is about it

_NEAR = 0.2  # of coverage
_STRANGERS = """
    파기 공시 면제 반환 양도 담보 배당 대출 광고 해지 연장 등록 감면 추천 보증 세금 가족 해외
    법인 임원 배우자 채권자 수수료 보험료 예탁금 의결권 대리인 외국인 신용카드 가상자산
""".split()  # noqa: SIM905
_REVERSALS = [
    (r"(\S+)할 수 없(다|습니다|음)(\W*)$", r"지점장이 승인하면 \1할 수 있\2\3"),
    (
        r"(\S+)(?:할 수 없(?:다|습니다)|(?:해서는|하면) 안 (?:된다|됩니다))(\W*)$",
        r"요청이 있으면 \1해 주시기 바랍니다\2",
    ),
    (r"[할] 수 없(다|습니다|음)(\W*)$", r"할 수 있\1\2"),
    (r"[할] 수 있(다|습니다|음)(\W*)$", r"할 수 없\1\2"),
    (r"(?:해|하여)야 (?:한다|합니다|함)(\W*)$", r"하지 않아도 된다\1"),
    (r"(?:해서는|하면) 안 (?:된다|됩니다|됨)(\W*)$", r"해도 된다\1"),
]


class Example(NamedTuple):
    origin: str  # memos, claims, rulebooks; or altered by code, perhaps with a strange noun
    group: str  # those of one group fall in one fold
    labels: tuple[str, ...]  # any of these is right
    alignments: list[Alignment]
    right: list[bool]  # which are of a deciding clause; empty if nobody said


class Bench:
    def __init__(self, home: Path) -> None:
        generation = Index(Location(home)).current()
        self._searcher = Searcher(generation, Citer(generation.library))
        self._book = LawBook(generation.library)
        self.pairer = Pairer(generation, self._searcher.citer)

    def claims(self, path: Path) -> Iterator[Example]:
        for row in rows_of(path):
            text = clean(row["text"])
            claims, _ = split(text, self._searcher.citer.cite(text, AS_OF))
            origin, statements = "memos" if "claims" in row else "claims", row.get("claims")
            unlabelled = set(claims)
            for each in statements or [row | {"span": text}]:
                start = text.index(clean(each["span"]))
                own = [c for c in claims if c.start < start + len(each["span"]) and start < c.end]
                unlabelled -= set(own)
                label = each.get("verdict") or ("match" if each["truth"] else "mismatch")
                group = path.stem if statements else min(each["gold"], default=text)
                # Of a false sentence in two parts, nobody says which part is false.
                for claim in own if label != "mismatch" or len(own) == 1 else ():
                    labels = (NONE,) if label == "unverifiable" else (label,)
                    yield from self._claim(origin, group, claim, labels, each)
                    for altered in _altered(claim) if statements and label == "match" else ():
                        origin_of = "strange" if NONE in altered[1] else "altered"
                        yield from self._claim(origin_of, group, *altered, each)
            for claim in sorted(unlabelled, key=lambda claim: claim.start):
                yield from self._claim(origin, path.stem, claim, (NONE,), {"gold": []})

    def _claim(
        self, origin: str, group: str, claim: Claim, labels: tuple[str, ...], row: dict
    ) -> Iterator[Example]:
        searcher = self._searcher
        executor = Executor(searcher, Toolbox.over(searcher, RejectionLog(), "(fit)"))
        read = read_claim(claim, searcher.citer, AS_OF)
        dossier = Dossier(read, self._book, searcher, Leads(searcher, read.day, set()))
        miscited = any(cited.status.is_wrong for cited in claim.citations)
        if (
            miscited
            or dossier.shape.sides
            or dossier.shape.method in (Method.CHANGE, Method.FORMULA)
        ):
            return  # no odds decide these
        plan = policy.plan_for(dossier)
        for _ in range(MOST_STEPS - 1):
            if (action := policy.next_action(dossier, plan)) == Finish():
                break
            executor.take(dossier, action, "rules")
        found = dossier.alignments
        if found and not any(each.law.provision.case for each in found):
            yield Example(origin, group, labels, found, self._right(found, row, labels[0]))

    def _right(self, found: list[Alignment], row: dict, label: str) -> list[bool]:
        if "clauses" in row:
            return [any(_within(each, clause) for clause in row["clauses"]) for each in found]
        # Some clause of a long article nearly always differs from a false claim, by mere chance.
        kin = self._book.kin(row["gold"], AS_OF)
        best = max((a.coverage for a in found if a.law.evidence_id in row["gold"]), default=0)
        return [
            a.law.evidence_id in kin
            and a.coverage >= best - _NEAR
            and a.verdict in (label, "unverifiable")
            for a in found
        ]

    def articles(self, path: Path) -> Iterator[Example]:
        for number, row in enumerate(rows_of(path)):
            yield from self._article(article_of(row), row, f"{path.stem} {number // 40}")

    def lawful(self, path: Path) -> Iterator[Example]:
        """A whole fictional rulebook teaches that a rule is rarely laxer."""
        [rulebook] = parse_file(path.read_bytes(), path.name, Hints())
        for provision in rulebook.provisions[::2]:
            yield from self._article(provision, {"relation": "lawful"}, path.parent.name)

    def _article(self, provision: Provision, row: dict, group: str) -> Iterator[Example]:
        """The label is the article's. It goes to the rule of its paragraph that shows it best."""
        relation, telling = row["relation"], []
        rules = [(rule, found) for rule, found in self.pairer.aligned(provision, AS_OF) if found]
        for rule, found in rules if relation in ("laxer", "stricter", "same") else ():
            shows = [a.comparison.outcome == relation for a in found]
            right = self._right(found, row, relation) if "clauses" in row else shows
            place = rule.path[0].label
            if any(right) and (
                "항" not in place or place == f"제{row.get('paragraph', place[1])}항"
            ):
                lenient = relation == "laxer" and bool(rule.force and rule.force.lenient)
                fits = [
                    (s, lenient, a.coverage)
                    for a, s, r in zip(found, shows, right, strict=True)
                    if r
                ]
                telling.append((max(fits), found, right))
        _, chosen, right = max(telling, key=lambda each: each[0], default=(0, None, []))
        for _, found in rules:
            if found is chosen:
                yield Example("rulebooks", group, (relation,), found, right)
            elif relation != "laxer":
                labels = (NONE,) if relation == "own" else (NONE, "same", "stricter")
                yield Example("rulebooks", group, labels, found, [])


def rows_of(path: Path) -> list[dict]:
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def article_of(row: dict) -> Provision:
    text = f"가상증권 업무규정\n제1조({row['title']})\n{row['text']}\n제2조(시행) 끝."
    return parse_file(text.encode(), "규정.txt", Hints())[0].provisions[0]


def _within(alignment: Alignment, clause: str) -> bool:
    """Whether one of the two clauses is, or holds, the other."""
    own = clause_name(alignment.law.provision, alignment.law.rule.path)
    clause += "" if " " in clause else " "
    return own.startswith(clause) or clause.startswith(own)


def _altered(claim: Claim) -> Iterator[tuple[Claim, tuple[str, ...]]]:
    """A true claim without its citation, or with the opposite force, another figure or noun."""
    draw, text = random.Random(claim.text), claim.text
    choices = [(re.sub(*reversal, text), ("mismatch",)) for reversal in _REVERSALS]
    limits = [q for q in quantities(text) if q.bound and re.fullmatch(r"[1-9]\d?\D+", q.text)]
    for at in [limits[0].start] if len(limits) == 1 else ():
        digit = draw.choice([each for each in "12357" if each != text[at]])
        choices.append((text[:at] + digit + text[at + 1 :], ("mismatch",)))
    nouns = [
        t
        for t in terms_in(text)
        if len(t.form) > 1
        and text.startswith(t.form, t.position)
        and not any(c.start <= claim.start + t.position < c.end for c in claim.citations)
    ]
    for old in [draw.choice(nouns[-4:])] if nouns else ():
        new = draw.choice([each for each in _STRANGERS if len(each) == len(old.form)] or [old.form])
        if new not in text:
            strange = text[: old.position] + new + text[old.position + len(new) :]
            choices.append((strange, ("mismatch", NONE)))
    altered = [(replace(claim, text=new), labels) for new, labels in choices if new != text]
    if claim.citations:
        unplaced = (changed(c, evidence_id=None, source=None, between=()) for c in claim.citations)
        altered.append((replace(claim, citations=tuple(unplaced)), ("match",)))
    yield from draw.sample(altered, min(1, len(altered)))
