"""The digest of changes as a Word document, to print or to pass round."""

import io
import re

from docx import Document
from docx.oxml.ns import qn
from docx.shared import Mm, Pt

from workflow.lookup.changes import CHANGE_LABELS
from workflow.lookup.digest import ChangesReply

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_docx(reply: ChangesReply) -> bytes:
    document = Document()
    page, style = document.sections[0], document.styles["Normal"]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm(20)
    style.font.name, style.font.size = "맑은 고딕", Pt(10)
    style.element.rPr.rFonts.set(qn("w:eastAsia"), "맑은 고딕")
    style.paragraph_format.space_after = Pt(3)

    def write(text: str, style: str | None = None) -> None:
        document.add_paragraph(_NOT_XML.sub("", text), style)

    write(reply.title, "Title")
    write("지운 말은 취소선으로, 넣은 말은 밑줄로 표시합니다." if reply.changes else reply.NOTHING)
    if reply.reviews:
        write(f"검토할 사내 규정 {len(reply.reviews)}건", "Heading 1")
    for review in reply.reviews:
        write(f"{review.rule.name}: {review.reason}", "List Bullet")
    for title, changes in reply.sections():
        write(title, "Heading 1")
        for change in changes:
            write(f"[{CHANGE_LABELS[change.change]}] {change.name}", "Heading 3")
            write(f"{change.effective_date} 시행" if change.effective_date else "")
            for line in change.lines:
                paragraph = document.add_paragraph()
                for segment in line:
                    font = paragraph.add_run(_NOT_XML.sub("", segment.text)).font
                    font.strike = segment.operation == "removed"
                    font.underline = segment.operation == "added"
            for notice in change.notices:
                write(f"※ {notice}")
            if change.cited_by:
                write(f"인용한 규정: {', '.join(rule.name for rule in change.cited_by)}")
    if reply.notices:
        write("유의사항", "Heading 1")
    for notice in reply.notices:
        write(notice, "List Bullet")
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
