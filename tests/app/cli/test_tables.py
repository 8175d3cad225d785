from tests.support.tabled_firm import RULEBOOK


def test_the_terminal_draws_quoted_rows_and_names_a_flawed_source(command, tmp_path, monkeypatch):
    monkeypatch.setenv("JUNBEOP_HOME", str(tmp_path / "home"))
    (tmp_path / "규정.txt").write_text(RULEBOOK)
    ingested = command("ingest", "규정.txt")
    assert "the numbering skips 제3조" in ingested.out + ingested.err
    assert "제3조" in command("sources").out
    assert "│ 105 │ [150] │" in " ".join(command("query", "임원 국내 숙박비 얼마예요?").out.split())
