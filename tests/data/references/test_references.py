import pytest

from data.citations.pinpoints import clause_at
from data.law.provision import pinpoint
from data.references.delegation import delegated
from data.references.outgoing import references_in
from tests.support.cited_law import ACT, DAY, DECREE, NOTICE, RULE, fictional_library, real_library
from tests.support.sample_library import sample_library
from tests.support.shared import needs_shared

CAPITAL_MARKETS = "자본시장과금융투자업에관한법률"


def links(evidence_id):
    references = fictional_library().references_from(evidence_id, DAY)
    return [(r.origin_pinpoint, r.target + r.target_pinpoint, r.relation) for r in references]


def filled_by(library, evidence_id, part):
    provision = library.in_force(evidence_id, DAY)
    found = delegated(library, provision, clause_at(provision, part) if part else (), DAY)
    return [lower.evidence_id + pinpoint(path) for lower, path in found]


def test_a_decree_implements_its_act_and_cites_itself():
    assert links(f"{DECREE}||제3조") == [
        ("제1항", f"{ACT}||제4조제1항", "implements"),
        ("제2항", f"{ACT}||제4조제9항", "implements"),
        ("제3항", f"{DECREE}||제2조", "cites"),
        ("제3항", f"{ACT}||제5조", "cites"),
    ]


def test_a_penalty_punishes_only_what_is_broken():
    assert links(f"{ACT}||제7조") == [
        ("제1호", f"{ACT}||제5조", "penalises"),
        ("제1호", f"{ACT}||제4조", "cites"),
        *[("제2호", f"{ACT}||제2조제1항{i}", "penalises") for i in ("제1호", "제2호", "제2호의2")],
    ]


def test_a_rulebook_notes_its_grounds():
    assert links(f"{RULE}||제2조") == [
        ("제1항", f"{DECREE}||제2조제1항", "implements"),
        ("제2항", f"{ACT}||제2조제1항제2호의2", "implements"),
    ]


@pytest.mark.parametrize(
    ("origin", "targets"),
    [
        pytest.param(f"{ACT}||제2조의2", ["달빛법||제7조", "달빛법시행령||제3조"], id="not loaded"),
        pytest.param(f"{RULE}||제3조", [f"{ACT}||제{n}조" for n in range(2, 6)], id="range"),
        pytest.param(f"{NOTICE}||제1-3조", [f"{DECREE}||제3조", f"{NOTICE}||제1-2조"], id="own"),
        pytest.param(f"{NOTICE}||제2-1조", [f"{ACT}||제4조", f"{ACT}||제5조"], id="not its own"),
        pytest.param(f"{ACT}||부칙제100호", [], id="addendum"),
    ],
)
def test_targets(origin, targets):
    assert [target for _, target, _ in links(origin)] == targets


def test_a_case_applies_provisions():
    references = sample_library().references_from("법원판례||2099다1001", DAY)
    applied = {r.target.partition("||")[0] for r in references if r.relation == "applies"}
    assert "예시투자자보호법" in applied


def test_references_in_a_clause():
    library = fictional_library()
    provision = library.in_force(f"{DECREE}||제3조", DAY)
    found = references_in(library, provision, clause_at(provision, "제3항"), DAY)
    assert [reference.target for reference in found] == [f"{DECREE}||제2조", f"{ACT}||제5조"]
    assert len(references_in(library, provision, (), DAY)) == 4


@pytest.mark.parametrize(
    ("article", "part", "expected"),
    [
        pytest.param("제2조", "제1항제2호의2", ["제2조제1항"], id="by item and phrase"),
        pytest.param("제2조", "제1항제1호", [], id="nothing is delegated"),
        pytest.param("제2조", "제3항", ["제2조제2항"], id="whatever else is needed"),
        pytest.param("제4조", "제1항제1호", ["제3조제1항"], id="by the paragraph above"),
        pytest.param("제4조", "제2항", ["제3조제2항"], id="by phrase, under a stale number"),
    ],
)
def test_delegated(article, part, expected):
    found = filled_by(fictional_library(), f"{ACT}||{article}", part)
    assert found == [f"{DECREE}||{lower}" for lower in expected]


def test_a_decree_delegates_to_a_notice():
    assert filled_by(fictional_library(), f"{DECREE}||제2조", "") == [f"{NOTICE}||제1-2조"]


@needs_shared
@pytest.mark.parametrize(
    ("upper", "part", "lower"),
    [
        ("||제76조", "제5항", f"{CAPITAL_MARKETS}시행령||제77조제4항"),
        ("||제76조", "제5항제1호", f"{CAPITAL_MARKETS}시행령||제77조제4항"),
        ("||제71조", "제7호", f"{CAPITAL_MARKETS}시행령||제68조제5항"),
        ("시행령||제68조", "제5항제2호의2", "금융투자업규정||제4-20조의2제1항"),
    ],
)
def test_real_delegations(upper, part, lower):
    assert filled_by(real_library(), CAPITAL_MARKETS + upper, part)[0] == lower


@needs_shared
def test_the_real_graph():
    library = real_library()
    incoming = library.references_to(f"{CAPITAL_MARKETS}||제55조", DAY)
    assert {
        (f"{CAPITAL_MARKETS}||제445조", "penalises"),
        ("표준투자권유준칙||18", "implements"),
        ("법원판례||2011도11237", "applies"),
    } <= {(reference.origin, reference.relation) for reference in incoming}
    assert library.references_to("증권거래법||제52조", DAY)


@needs_shared
@pytest.mark.parametrize(
    ("origin", "target", "part"),
    [
        pytest.param("||제444조", "||제71조", "제7호", id="an item that a penalty spares"),
        pytest.param("||제430조", "||제428조", "", id="how another sanction is imposed"),
        pytest.param("시행령||제208조의4", "||제391조", "", id="inside another's definition"),
    ],
)
def test_mere_citations(origin, target, part):
    references = real_library().references_from(CAPITAL_MARKETS + origin, DAY)
    wanted = (CAPITAL_MARKETS + target, part)
    assert {r.relation for r in references if (r.target, r.target_pinpoint) == wanted} == {"cites"}


@needs_shared
def test_a_statement_of_purpose_fills_no_delegation():
    found = filled_by(real_library(), f"{CAPITAL_MARKETS}시행령||제377조", "")
    assert found == ["자본시장조사업무규정||제52조제2항"]
