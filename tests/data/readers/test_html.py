import pytest

from data.errors import UnreadableFileError
from tests.support.parsing import by_id, document_of, pinpoints, provisions_in


def numbered(kind, label, text):
    return f'<div class="{kind}"><table><tr><td>{label}</td><td>{text}</td></tr></table></div>'


def article(heading, *body):
    cells = f'<td>&nbsp;{heading}</td><td><a href="#">연혁</a></td>'
    head = f'<div class="article"><table><tr>{cells}</tr></table></div>'
    return f'<div class="JO" id="1">{head}{"".join(body)}</div>'


def kofia(*parts):
    return (
        '<html><body><p>메뉴</p><div id="lawcontent"><script>var name = "딴 규정";</script>'
        '<div class="lawname">가상업무 표준준칙</div><div class="history">개정 2024. 5. 7</div>'
        f'<div class="CT"><div class="chapter">제1장 총칙</div>{"".join(parts)}</div></div></html>'
    )


def test_a_kofia_page():
    document = document_of(
        kofia(
            article(
                "제2-1조(금지<sup>1)</sup>)",
                numbered("hang", "①", "<span>금지</span>한다. <개정>"),
                numbered("ho", "1.", "권유"),
                numbered("dann", "가.", "방문"),
                numbered("mok", "(1)", "야간"),
            ),
            '<div class="addenda">부 칙 (2024. 5. 7)</div>',
            '<div class="addenda_none">시행한다.</div>',
        )
    )
    found = by_id(document)
    assert document.source.name == "가상업무 표준준칙"
    assert list(found) == ["제2-1조", "부칙2024-05-07"]
    assert found["제2-1조"].text.startswith("제2-1조(금지)\n① 금지한다. <개정>\n")
    assert pinpoints(found["제2-1조"])[-1] == "제1항제1호가목(1)"


def test_kofias_plain_numbers_are_sections():
    items = [numbered("ho", f"{n}.", "지킨다.") for n in (1, 2)]
    found = provisions_in(kofia(article("14. 설명", *items), article("15. 특칙", *items)))
    assert {key: pinpoints(item) for key, item in found.items()} == {
        key: ["제1호", "제2호"] for key in ("14", "15")
    }


def test_any_other_page():
    found = provisions_in(
        "<!DOCTYPE html><title>포털</title><nav>홈</nav><h1>선물 규정</h1>"
        "<p><b>제1조</b>(한도) 다음과\n같다.<br>본다.</p><ol><li>선물<li>접대</ol>"
        "<p style='display: none'>숨은 말</p>"
        "<table><tr><th>구분<th>한도<tr><td>선물<td>3만원</table>"
    )
    assert found["제1조"].source == "선물규정"
    assert found["제1조"].text.split("\n") == [
        "제1조(한도) 다음과 같다.", "본다.", "1. 선물", "2. 접대", "구분 | 한도", "선물 | 3만원",
    ]  # fmt: skip


def test_a_page_too_deep_to_read_whole_is_refused():
    with pytest.raises(UnreadableFileError, match="nested"):
        document_of("<html><p>제1조(목적) 정한다.</p>" + "<div>" * 5000 + "제2조(끝) 끝난다.")


def test_a_cell_that_spans_rows_is_repeated_in_each():
    table = "<tr><td rowspan=2>선물<td>1회<td>3만원<tr><td>연간<td>9만원<tr><td>접대<td><td>0원"
    found = provisions_in(f"<p>제1조(한도)</p><table>{table}</table>")
    assert found["제1조"].text.split("\n")[1:] == [
        "선물 | 1회 | 3만원",
        "선물 | 연간 | 9만원",
        "접대 | | 0원",
    ]
