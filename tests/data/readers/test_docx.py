import pytest

from data.errors import UnreadableFileError
from data.readers import content
from data.readers.package import read_package
from tests.support.office_files import docx
from tests.support.parsing import document_of, pinpoints, provisions_in

NUMBERING = """<w:abstractNum w:abstractNumId="0">
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="제%1장"/></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:lvlRestart w:val="0"/><w:lvlText w:val="제%2조"/></w:lvl>
<w:lvl w:ilvl="2"><w:numFmt w:val="decimalEnclosedCircle"/><w:lvlText w:val="%3"/></w:lvl>
<w:lvl w:ilvl="3"><w:numFmt w:val="ganada"/><w:lvlText w:val="%4."/></w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/>
<w:lvlOverride w:ilvl="1"><w:startOverride w:val="7"/></w:lvlOverride></w:num>"""


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text)}</w:p>"


def level(depth, list_id=1):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'


def test_automatic_numbers_are_rebuilt():
    body = [
        paragraph("총칙", level(0)),
        paragraph("(목적)", level(1)),
        paragraph("정한다.", level(2)),
        paragraph("하나", level(3)),
        paragraph("보칙", level(0)),
        paragraph("(보관)", '<w:pStyle w:val="Jo"/>'),
        paragraph("둔다.", level(2)),
        paragraph("(끝) 끝난다.", level(1, list_id=2)),
    ]
    styles = f'<w:style w:styleId="Jo"><w:pPr>{level(1)}</w:pPr></w:style>'
    found = provisions_in(docx("".join(body), numbering=NUMBERING, styles=styles))
    assert {key: pinpoints(item) for key, item in found.items()} == {
        "제1조": ["제1항", "제1항가목"],
        "제2조": ["제1항"],
        "제7조": [],
    }
    assert found["제2조"].headings == ("제2장 보칙",)


def test_numbers_that_cannot_be_rebuilt_are_not_guessed():
    document = document_of(docx(paragraph("(목적) 정한다.", level(1))))
    assert [item.citation_id for item in document.provisions] == ["본문"]
    assert "no articles found" in document.remarks[0]


def test_tracked_changes_count_as_accepted():
    gone = "<w:del><w:r><w:delText>10</w:delText></w:r></w:del>"
    removed = f"<w:p><w:pPr>{level(1)}<w:rPr><w:del/></w:rPr></w:pPr>{gone}</w:p>"
    edited = f"<w:p><w:pPr>{level(1)}</w:pPr>{run('(한도) ')}{gone}<w:ins>{run('20')}</w:ins></w:p>"
    found = provisions_in(docx(removed + edited, numbering=NUMBERING))
    assert [item.text for item in found.values()] == ["제1조(한도) 20"]


def test_tables_text_boxes_and_footnotes_are_read_in_place():
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("선물", "3만원"))
    box = f"<w:r><w:pict><w:txbxContent>{paragraph('상자')}</w:txbxContent></w:pict></w:r>"
    note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    body = f"<w:p>{run('본문')}{box}{note}</w:p><w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    file = docx(body, footnotes=f'<w:footnote w:id="2">{paragraph("각주")}</w:footnote>')
    assert read_package(file).lines == ["본문", "상자", "※ 각주", "선물 | 3만원"]


def test_an_archive_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(content, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(UnreadableFileError, match="unpacks to more than 1 MB"):
        read_package(docx(" " * 2**21))


def test_a_merged_cell_is_repeated_in_each_row():
    def row(merge, label, value):
        first = f"<w:tc><w:tcPr><w:vMerge {merge}/></w:tcPr>{paragraph(label)}</w:tc>"
        return f"<w:tr>{first}<w:tc>{paragraph(value)}</w:tc></w:tr>"

    rows = row('w:val="restart"', "선물", "3만원") + row("", "", "9만원")
    assert read_package(docx(f"<w:tbl>{rows}</w:tbl>")).lines == ["선물 | 3만원", "선물 | 9만원"]
