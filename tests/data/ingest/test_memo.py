import pytest

from tests.support.rulebooks import ingest_paths, rulebook, text_of

DAMAGE = {
    "not a database": lambda content: b"x" * len(content),
    "cut short": lambda content: content[: len(content) // 2],
    "pages zeroed": lambda content: content[:4096] + bytes(len(content) - 4096),
    "schema": lambda content: content.replace(b"value BLOB", b"vague BLOB"),
    "a word changed": lambda content: content.replace("3일 이내".encode(), "9일 이내".encode()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_memo_neither_stops_an_ingest_nor_reaches_the_index(tmp_path, damage):
    home, memo = tmp_path / "home", tmp_path / "home" / "memo.sqlite"
    ingest_paths(home, rulebook(tmp_path))
    damaged = DAMAGE[damage](memo.read_bytes())
    assert damaged != memo.read_bytes()
    memo.write_bytes(damaged)
    assert ingest_paths(home, rebuild=True).sources
    assert "3일 이내" in text_of(home, "가상증권윤리규정||제1조")
    assert (home / "memo.damaged").exists() == (damage != "a word changed")
