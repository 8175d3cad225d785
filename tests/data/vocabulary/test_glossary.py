import unicodedata

import pytest

from data.errors import JunbeopError
from data.vocabulary.glossary import Glossary, load_glossary

GLOSSARY = Glossary(
    [
        ("랩", "투자일임"),
        ("깡통", "담보부족"),
        ("깡통계좌", "담보부족계좌"),
        ("원금 보장", "손실보전"),
        ("팔다", "매도"),
        ("IB", "기업금융"),
        ("투권인", "투자권유대행인"),
    ]
)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        pytest.param("랩에서 성과보수", ["랩"], id="a particle follows"),
        pytest.param("기사 스크랩", [], id="inside another word"),
        pytest.param("깡통 계좌가 됐어요", ["깡통계좌"], id="the longer key, spaced otherwise"),
        pytest.param("원금보장형", ["원금보장"], id="the key's space left out"),
        pytest.param("어제 판 주식을 팔았어요", ["팔다"], id="inflected"),
        pytest.param("ib부서", ["ib"], id="lower case"),
        pytest.param("LIBOR 금리", [], id="inside an English word"),
        pytest.param("투권인이 주문을", ["투권인"], id="slang that Kiwi splits anyhow"),
        pytest.param("", [], id="nothing"),
    ],
)
def test_entries_are_found_on_morphemes(text, keys):
    assert list(GLOSSARY.look_up(text)) == keys


@pytest.mark.parametrize(
    "content",
    [
        "# 우리 회사 말\r\n\r\n빨간펜\t준법감시인 사전승인\r\n".encode("cp949"),
        unicodedata.normalize("NFD", "빨간펜\t준법감시인 사전승인").encode("utf-8-sig"),
        "빨간펜\t준법감시인\t사전승인\r\n".encode("utf-16"),
    ],
    ids=["CP949", "decomposed with a BOM", "from Excel"],
)
def test_a_firm_adds_its_own_words_to_ours(tmp_path, content):
    (tmp_path / "ours.tsv").write_bytes(content)
    found = load_glossary(tmp_path / "ours.tsv").look_up("리포트 빨간펜")
    assert found["빨간펜"] == ["준법감시인", "사전승인"]
    assert "조사분석자료" in found["리포트"]


def test_a_row_without_a_tab_is_refused_by_line(tmp_path):
    (tmp_path / "ours.tsv").write_text("가\t나\n빨간펜 사전승인\n")
    with pytest.raises(JunbeopError, match="line 2"):
        load_glossary(tmp_path / "ours.tsv")
