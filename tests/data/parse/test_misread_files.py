"""Files that the first release misread in silence."""

import pytest

from data.parse.documents import Hints, parse_file
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared


@pytest.mark.parametrize(
    ("pattern", "citation_id", "words"),
    [
        ("lost-jo.pdf", "제3조", "제3조(전결권)"),
        ("last-line-dropped.pdf", "제4조", "9000만원"),
        ("bare-heading-glued.pdf", "제3조", "만기에 한꺼번에"),
        ("form-heading.pdf", "별지3", "[별지 제3호 서식]"),
        ("narrow-spaces.pdf", "제2조", "고객은 회사의 승낙 없이"),
        ("compose.hwpx", "제2조", "\n② 부서장은"),
        ("compose.hwpx", "제3조", "\n② 사본은"),
        ("equation.hwpx", "제2조", "미납액 times 0.09"),
        ("real/3_03*", "제5조", "제5조("),
        ("real/3_03*", "별표1", "2) 소관사업 진행 › ◦ 중요한 사항 | | | ○ | |"),
        ("real/3_06*", "별표2", "임원 | E-Class (Economy) | 나 | 50 | 117 | 246"),
        ("real/3_33*", "제1조", "이 규칙은"),
        ("real/3_35*", "제17조", "\n① 이해충돌방지담당관은"),
        ("real/3_35*", "별지15", "[별지 제15호 서식]"),
        ("real/4_06*", "제5조", "제5조("),
        ("real/4_55*", "제11조", "제11조(적극행정"),
        ("real/Tops*", "제5조", "기준이율 결정일"),
        ("real/카카오뱅크*", "제1조", "예금"),
        ("real/토스*", "부칙(3)", "2023년 2월 13일부터 시행하며"),
        ("real/위임전결규정*", "별표", "공통 | 2.보고 | 3)정례적 업무보고 | | ○ | |"),
        ("real/청탁금지법*", "별표1", "능동 | 정직 · 해임 · 파면 | 파면 | 파면"),
        ("real/여비규정*", "별표2", "총장 | 나 | 1등석 정액 | 60 | 실비(상한: 432) | 136"),
    ],
)
def test_it_is_read_whole(pattern, citation_id, words):
    (path,) = (SHARED / "failing").glob(pattern)
    documents = parse_file(path.read_bytes(), path.name, Hints())
    (provision,) = (each for each in documents[0].provisions if each.citation_id == citation_id)
    assert words in provision.text
    assert {flaw.sign.value for each in documents for flaw in each.source.flaws} <= {"pictures"}
