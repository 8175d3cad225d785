import unicodedata
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.errors import UnreadableFileError
from data.law.provision import Role
from data.law.source import Authority, Lane
from data.parse.documents import Hints, parse_file
from data.readers.content import MAX_CHARACTERS, MAX_FILE_BYTES
from tests.support.office_files import archive, docx, hwpx, pdf
from tests.support.parsing import RULEBOOK, by_id, document_of, pinpoints

STATUTE = """<?xml version="1.0" encoding="UTF-8"?>
<법령><기본정보><공포일자>20241203</공포일자><공포번호>09999</공포번호><법종구분>법률</법종구분>
<법령명_한글>가상 거래에 관한 법률</법령명_한글><법령명약칭>가상거래법</법령명약칭>
<시행일자>20250101</시행일자></기본정보><조문>
<조문단위><조문번호>1</조문번호><조문여부>전문</조문여부>
<조문내용>  제1장 총칙</조문내용></조문단위>
<조문단위><조문번호>1</조문번호><조문여부>조문</조문여부><조문시행일자>20250701</조문시행일자>
<조문내용>제1조(금지)</조문내용>
<항><항내용><![CDATA[①다음을 금지한다. <개정 2024.12.3>]]></항내용>
<호><호내용>1.  다음 각 목의 것</호내용><목><목내용>가.  거짓</목내용></목></호></항>
<항><항내용><![CDATA[<16> 끝이다.]]></항내용></항></조문단위>
<조문단위><조문번호>2</조문번호><조문여부>조문</조문여부><조문시행일자>20250101</조문시행일자>
<조문내용><![CDATA[제2조 삭제 <2024.12.3>]]></조문내용></조문단위></조문>
<부칙><부칙단위><부칙내용><![CDATA[부칙 <제9999호,2024.12.3>
제1조(시행일) 이 법은 2025년 1월 1일부터 시행한다.]]></부칙내용></부칙단위></부칙>
<별표><별표단위><별표번호>0002</별표번호><별표가지번호>03</별표가지번호><별표구분>별표</별표구분>
<별표제목>과태료</별표제목><별표내용>■ 가상 거래에 관한 법률 [별표 2의3]
1. 일반기준</별표내용></별표단위></별표></법령>"""

MIRROR = """---
제목: 가상 거래에 관한 법률
법령MST: 123
법령구분: 법률
공포일자: 2024-12-03
공포번호: '09999'
시행일자: 2025-01-01
---
# 가상 거래에 관한 법률
## 제1장 총칙
##### 제1조 (금지)
**①** 다음을 금지한다. <개정 2024.12.3>

  1\\. 다음 각 목의 것
    가\\. 거짓

**<16>** <16> 끝이다.
##### 제2조

삭제 <2024.12.3>
## 부칙
부칙 <제9999호,2024.12.3>

제1조(시행일) 이 법은 2025년 1월 1일부터 시행한다.
"""


def test_a_statute_in_xml():
    document = document_of(STATUTE, folder_lane=Lane.RULES)
    source, found = document.source, by_id(document)
    assert (source.key, source.short_names) == ("가상거래에관한법률", ("가상거래법",))
    assert (source.lane, source.authority) == (Lane.LAWS, Authority.STATUTE)
    assert (source.editions[0].number, source.editions[0].effective) == ("9999", date(2025, 1, 1))
    assert list(found) == ["제1조", "제2조", "부칙제9999호", "별표2의3"]
    assert pinpoints(found["제1조"]) == ["제1항", "제1항제1호", "제1항제1호가목", "제16항"]
    assert (found["제1조"].valid_from, found["제2조"].valid_from) == (date(2025, 7, 1), None)
    assert found["제2조"].deleted_on == date(2024, 12, 3)


def test_a_subitem_beside_its_item_gives_the_same_tree():
    subitem = "<목><목내용>가.  거짓</목내용></목>"
    assert document_of(STATUTE.replace(f"{subitem}</호>", f"</호>{subitem}")) == document_of(
        STATUTE
    )


def test_markdown_reads_the_same_as_xml():
    def essence(text):
        found = document_of(text).provisions[:3]
        return [(item.evidence_id, item.text, item.clauses, item.headings) for item in found]

    assert essence(MIRROR) == essence(STATUTE)
    assert document_of(MIRROR).source.editions[0].url.endswith("lsiSeq=123&efYd=20250101")


def test_an_administrative_rule_in_one_block():
    document = document_of(
        "<AdmRulService><행정규칙명>가상 감독규정</행정규칙명>"
        "<행정규칙일련번호>21</행정규칙일련번호>"
        "<조문내용>제1-1조(목적) 정한다.제1-2조(한도) ① 둔다.② 넘지 못한다.</조문내용>"
        "</AdmRulService>"
    )
    assert document.source.authority is Authority.NOTICE
    assert pinpoints(by_id(document)["제1-2조"]) == ["제1항", "제2항"]


def test_an_interpretation_keeps_question_and_answer_apart():
    (provision,) = document_of(
        "<ExpcService><안건명>가상 질의</안건명><안건번호>99-0001</안건번호>"
        "<질의요지>되는지?</질의요지>"
        "<회답>안 됩니다.</회답><이유>법이 그러합니다.</이유></ExpcService>"
    ).provisions
    assert provision.evidence_id == "법령해석례||99-0001"
    holding = next(part for part in provision.clauses if part.role is Role.HOLDING)
    assert provision.text[holding.start : holding.stop] == "회답\n안 됩니다."


@pytest.mark.parametrize("text", [RULEBOOK, STATUTE, MIRROR], ids=["text", "xml", "markdown"])
@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda text: text.encode("cp949"), id="CP949"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
        pytest.param(lambda text: text.encode("utf-16-le"), id="UTF-16 without BOM"),
        pytest.param(lambda text: text.encode("utf-8-sig"), id="BOM"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(lambda text: unicodedata.normalize("NFD", text).encode(), id="decomposed"),
        pytest.param(lambda text: f"\n\n{text}\n\n".encode(), id="blank lines around"),
    ],
)
def test_however_a_file_is_saved_it_reads_the_same(text, save):
    assert document_of(save(text)) == document_of(text)


def test_the_format_is_told_from_the_content_not_the_suffix():
    assert list(by_id(document_of(pdf(["제1조(목적) 정한다."]), "규정.hwp"))) == ["제1조"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\xff\xfe\xfd\x80", "not text"),
        (RULEBOOK.encode()[:200] + b"\xff\xff\xff" + RULEBOOK.encode()[200:], "not text"),
        ("{\\rtf1 x}", "RTF"),
        ('{"법령": {"기본정보": {}}}', "JSON"),
        (STATUTE[:600], "malformed"),
        ("<LawSearch><totalCnt>2</totalCnt></LawSearch>", "search list"),
        (
            "<Response><result>사용자 정보 검증에 실패하였습니다.</result></Response>",
            "검증에 실패.*key",
        ),
        ("<Law>일치하는 법령이 없습니다.</Law>", "error page"),
        ("<html><body>미신청된 목록/본문에 대한 접근입니다.</body></html>", "not enrolled"),
        ("<html><script>location.assign('/x')</script></html>", "bot challenge"),
        ("<html><div id='lawcontent'></div></html>", "no text"),
        ("<?xml version='1.0'?><feed/>", "no DRF document"),
        ("<법령><기본정보/></법령>", "no articles"),
        ('<?xml version="1.0"?><!DOCTYPE 법령 [<!ENTITY a "b">]><법령>&a;</법령>', "DOCTYPE"),
        ("---\n행정규칙종류: 고시\n본문출처: parsing-failed\n---\n", "no text for this rule"),
        ("---\n제목: [\n---\n", "front matter"),
        (archive({"a.txt": "x"}), "ZIP"),
        (docx("<w:p/>")[:60], "damaged"),
        (docx("<w:p/>"), "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        document_of(content)


def test_an_external_entity_is_never_read(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("SECRET")
    doctype = f'<!DOCTYPE 법령 [<!ENTITY a SYSTEM "{secret.as_uri()}">]>\n<법령>&a;'
    with pytest.raises(UnreadableFileError, match="DOCTYPE") as refusal:
        document_of(STATUTE.replace("<법령>", doctype))
    assert "SECRET" not in str(refusal.value)


@pytest.mark.parametrize(
    ("size", "cause"), [(MAX_FILE_BYTES, "MB"), (MAX_CHARACTERS, "characters")]
)
def test_size_limits(size, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        document_of(b"a" * (size + 1))


SAMPLES = [
    STATUTE.encode(),
    MIRROR.encode(),
    pdf(RULEBOOK.split("\n")[:9]),
    docx("<w:p><w:r><w:t>제1조(목적) 정한다.</w:t></w:r></w:p>"),
    hwpx("<hp:p><hp:run><hp:t>제1조(목적) 정한다.</hp:t></hp:run></hp:p>"),
    "<html><p>제1조(목적) 정한다.</p></html>".encode(),
]


@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 80), st.binary(max_size=8))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(sample, place, length, noise):
    start = int(place * len(sample))
    with suppress(UnreadableFileError):
        documents = parse_file(sample[:start] + noise + sample[start + length :], "a", Hints())
        assert all(document.provisions for document in documents)
