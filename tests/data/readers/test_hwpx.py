import pytest

from data.errors import UnreadableFileError
from data.readers.package import read_package
from tests.support.office_files import archive, hwpx

HEADER = """<hh:numbering id="1">
<hh:paraHead start="1" level="1" numFormat="DIGIT">제^1조</hh:paraHead>
<hh:paraHead start="1" level="2" numFormat="CIRCLED_DIGIT">^2</hh:paraHead></hh:numbering>
<hh:paraPr id="1"><hh:heading type="NUMBER" idRef="1" level="0"/></hh:paraPr>
<hh:paraPr id="2"><hh:heading type="NUMBER" idRef="1" level="1"/></hh:paraPr>"""


def paragraph(text, shape=0, anchored=""):
    return f'<hp:p paraPrIDRef="{shape}"><hp:run><hp:t>{text}</hp:t>{anchored}</hp:run></hp:p>'


def test_automatic_numbers_are_rebuilt():
    body = "".join(paragraph("가", shape) for shape in (1, 2, 2, 1, 2))
    assert read_package(hwpx(body, HEADER)).lines == [
        "제1조 가",
        "① 가",
        "② 가",
        "제2조 가",
        "① 가",
    ]


def test_tables_are_read_and_page_headers_and_deleted_words_are_not():
    cells = "".join(f"<hp:tc><hp:subList>{paragraph(text)}</hp:subList></hp:tc>" for text in "갑을")
    anchored = (
        f"<hp:ctrl><hp:header><hp:subList>{paragraph('머리글')}</hp:subList></hp:header></hp:ctrl>"
        f"<hp:tbl><hp:tr>{cells}</hp:tr></hp:tbl>"
    )
    text = "한도<hp:fwSpace/><hp:deleteBegin/>10<hp:deleteEnd/>20"
    assert read_package(hwpx(paragraph(text, anchored=anchored))).lines == ["한도 20", "갑 | 을"]


def test_a_locked_file_is_refused():
    file = archive({"Contents/header.xml": "x", "META-INF/manifest.xml": "<encryption-data/>"})
    with pytest.raises(UnreadableFileError, match="locked"):
        read_package(file)
