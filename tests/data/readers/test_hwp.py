import pytest

from data.errors import UnreadableFileError
from data.readers.hwp import read_hwp
from data.readers.hwp_container import MAX_BODY_BYTES
from tests.support.hwp_files import hwp3
from tests.support.shared import SHARED, needs_shared


def real(post):
    return next((SHARED / "corpus/cases/fss").glob(f"{post}_*")).read_bytes()


def test_hwp3_keeps_its_paragraphs_symbols_and_hanja():
    paragraphs = ["제1조 선물은 5∼10만원으로 한다.", "① 甲은 신고한다."]
    assert read_hwp(hwp3(*paragraphs)).lines == paragraphs


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        pytest.param(hwp3("비밀", password=True), "password", id="locked"),
        pytest.param(hwp3("잘린 문서입니다")[:-9], "cut short", id="truncated"),
        pytest.param(hwp3(body=bytes(MAX_BODY_BYTES + 1)), "unpacks to more", id="bomb"),
        pytest.param(hwp3(body=b"\xff" * 99), "cannot be read", id="nonsense inside"),
        pytest.param(hwp3(" "), "no text", id="blank"),
        pytest.param(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged", id="broken OLE"),
        pytest.param(
            hwp3("이 문서는 상위 버전의 배포용 문서입니다. 한글 전용 뷰어가 필요합니다."),
            "viewer's notice",
            id="only the notice",
        ),
    ],
)
def test_refusals_name_the_cause(file, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read_hwp(file)


@needs_shared
def test_a_distribution_copy_gives_its_real_text():
    text = "\n".join(read_hwp(real(64742)).lines)
    assert "자산유동화전자단기사채" in text
    assert "배포용 문서" not in text


@needs_shared
def test_a_file_that_is_all_table_gives_rows():
    assert any("| 서류 부실 | 5%p" in line for line in read_hwp(real(64801)).lines)


@needs_shared
def test_a_footnote_follows_its_paragraph():
    lines = [line for line in read_hwp(real(64755)).lines if line.strip()]
    note = next(index for index, line in enumerate(lines) if line.startswith("주1) "))
    assert lines[note - 1].rstrip().endswith("의무가 있다고 주장한다.")


@needs_shared
@pytest.mark.parametrize("post", [64553, 64659])
def test_a_cut_hwp5_file_is_never_read_as_a_shorter_document(post):
    whole = real(post)
    for tenths in range(1, 10):
        with pytest.raises(UnreadableFileError):
            read_hwp(whole[: len(whole) * tenths // 10])
