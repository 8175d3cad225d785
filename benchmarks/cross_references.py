"""How many of the corpus's own cross-references resolve, and a sample of those that do not.

    python benchmarks/cross_references.py [--sample N] [--seed N]

Reads the index under JUNBEOP_HOME, so ingest first.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

from app.service import Service
from app.settings import Settings
from data.citations.cited import Cited, Status
from data.citations.citer import Citer
from data.korean.dates import today
from data.law.library import Library
from data.law.provision import Kind, Provision
from data.references.delegation import delegated
from data.references.linker import Linker

FOUND = ("valid", "deleted", "wrong_title")
NOT_LOADED = "source not loaded"
NO_ANNEX = "annex not in our copy"


def cross_references(citer: Citer) -> Iterator[tuple[Provision, Cited]]:
    """Citations in the clauses of articles and sections, other than of the article itself."""
    day = today()
    for entry in citer.library.entries:
        if entry.kind in (Kind.ARTICLE, Kind.SECTION) and entry.covers(day) and not entry.deleted:
            provision = citer.library.load(entry)
            spans = [(path[-1].start, path[-1].end) for path in provision.paths()]
            for cited in citer.cite(provision.text, day, within=provision):
                itself = cited.source == provision.source and cited.citation_id == entry.citation_id
                if not itself and any(start <= cited.start < end for start, end in spans):
                    yield provision, cited


def outcome(cited: Cited) -> str:
    if cited.status is Status.OUTSIDE_CORPUS:
        if not cited.source:
            return NOT_LOADED
        return NO_ANNEX if cited.citation_id.startswith("별") else "gap in our copy"
    return cited.status.value


def delegations(library: Library) -> Counter[bool]:
    """Clauses that delegate to a loaded decree, and whether a paragraph of it is found."""
    day, counts = today(), Counter[bool]()
    for key in library.sources:
        for evidence_id in library.ids(key) if f"{key}시행령" in library.sources else ():
            provision = library.in_force(evidence_id, day)
            if provision is None or provision.kind is not Kind.ARTICLE:
                continue
            for path in provision.paths():
                if "대통령령으로 정" in provision.text[path[-1].start : path[-1].end]:
                    counts[bool(delegated(library, provision, path, day))] += 1
    return counts


def report(library: Library, sample: int, seed: int) -> None:
    provisions = [library.load(entry) for entry in library.entries]
    started = time.process_time()
    linker = Linker(library)
    relations = Counter(r.relation.value for p in provisions for r in linker.references(p))
    seconds = time.process_time() - started
    characters = sum(len(provision.text) for provision in provisions)
    print(f"Linked {characters:,} characters in {seconds:.1f} s of CPU: {dict(relations)}")

    filled = delegations(library)
    print(f"A decree paragraph is found for {filled[True]:,} of {filled.total():,} delegations")

    counts: dict[str, Counter[str]] = defaultdict(Counter)
    failures = []
    for provision, cited in cross_references(Citer(library)):
        counts[library.sources[provision.source].lane][outcome(cited)] += 1
        if outcome(cited) not in (*FOUND, NOT_LOADED, NO_ANNEX):
            failures.append((provision, cited))
    for lane, count in {**counts, "all": sum(counts.values(), Counter())}.items():
        found, checkable = sum(count[o] for o in FOUND), count.total() - count[NOT_LOADED]
        print(f"{lane}: {found:,} of {checkable:,} resolve ({found / max(1, checkable):.1%})")
        print(f"  {dict(count.most_common())}")
    for provision, cited in random.Random(seed).sample(failures, min(sample, len(failures))):
        before = provision.text[max(0, cited.start - 40) : cited.start].replace("\n", " ")
        print(f"\n{provision.evidence_id}: …{before}[{cited.text}]\n  {cited.message}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=30, help="failures to print")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    report(Service(Settings.load()).generation().library, arguments.sample, arguments.seed)
