import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.personal_numbers import PRIVATE, PUBLIC
from workflow.privacy import mask, mask_all


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("고객 900101-1234567의 계좌", "고객 [주민등록번호]의 계좌"),
        ("주민번호9001011234567", "주민번호[주민등록번호]"),
        ("900101 - 2234567", "[주민등록번호]"),
        ("900101–5******", "[주민등록번호]"),
        ("９００１０１－１２３４５６７", "[주민등록번호]"),
        ("010-1234-5678로 연락", "[전화번호]로 연락"),
        ("01012345678", "[전화번호]"),
        ("010.1234.5678", "[전화번호]"),
        ("010 1234 5678 원장님", "[전화번호] 원장님"),
        ("+82-10-1234-5678", "[전화번호]"),
        ("(02) 123-4567", "[전화번호]"),
        ("010-1111-2222,010-3333-4444", "[전화번호],[전화번호]"),
        ("1.010-1111-2222", "1.[전화번호]"),
        ("카드 1234 5678 9012 3456", "카드 [카드번호]"),
        ("1234-5678-9012-3456", "[카드번호]"),
        ("3712-345678-90123", "[카드번호]"),
        ("110-123-456789에서", "[계좌번호]에서"),
        ("12345678-01", "[계좌번호]"),
        ("20240115-01", "[계좌번호]"),
        ("031-123-4567-890", "[계좌번호]"),
        ("계좌번호 110-000-000000", "계좌번호 [계좌번호]"),
        ("주민번호 900101 1000000", "주민번호 [주민등록번호]"),
        ("1985년 3월 15일생 1234567", "[주민등록번호]"),
        ("공일공 일이삼사 오육칠팔", "[전화번호]"),
        ("신한 110 123 456789 100만원", "신한 [계좌번호] 100만원"),
        ("110-123-456789 원이 아닌", "[계좌번호] 원이 아닌"),
        ("12345678901234", "[계좌번호]"),
        ("계좌번호: 110 123 456789", "계좌번호: [계좌번호]"),
    ],
)
def test_personal_numbers_are_masked(text, masked):
    assert mask(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "대법원 2016다35352, 2023나2008554-1, 제2022-7호",
        "금융투자업규정||제4-20조의2",
        "금융감독원분쟁조정||조정사례-1997-10-16-4790dda6, 합의권고-1998-02-25-56638812",
        "2026-03-10, 2026. 3. 10. 20260310",
        "2026-03-10 14:30, 2026-03-10-2026-04-10, 2020-2024",
        "10,000,000,000원, 10000000000원을, 1001011000000원",
        "계좌 100000000원",
        "0.12345678901",
        "금 1234567890원정, 1234567890원부터, 제2024-123456호, 2023-1234567",
        "기록 1497, 1501, 1524, 1548쪽",
        *PUBLIC,
        "https://www.law.go.kr/LSW/admRulInfoP.do?admRulSeq=2100000245678",
        "4f1234567890123ab9e0c1234567890d",
        "9001011234567ab9e0c1234567890def",
    ],
)
def test_other_numbers_are_kept(text):
    assert mask(text) == text


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("marked", PRIVATE)
def test_no_spelling_keeps_its_telling_digits(marked, form):
    masked = mask(unicodedata.normalize(form, re.sub("[⟦⟧]", "", marked)))
    secret = " ".join(re.findall("⟦(.*?)⟧", marked, re.DOTALL))
    assert [group for group in re.findall(r"\d{3,}", secret) if group in masked] == []


@given(st.lists(st.sampled_from(PRIVATE + PUBLIC), min_size=2, max_size=4))
def test_a_sentence_is_masked_alike_whatever_stands_beside_it(marked):
    sentences = [f"문의 {re.sub('[⟦⟧]', '', each)} 끝." for each in marked]
    assert mask(" ".join(sentences)) == " ".join(map(mask, sentences))


def test_nested_data_is_masked():
    data = {"query": ["010-1234-5678"], "top_k": 3}
    assert mask_all(data) == {"query": ["[전화번호]"], "top_k": 3}
