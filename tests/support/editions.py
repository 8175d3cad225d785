"""Editions of a fictional Act, written as Markdown and read by the real parser."""

from datetime import date

from data.law.library import Library
from data.parse.documents import Hints, parse_file
from data.versions.timeline import timeline

ACT = "예시법"
_LAST = {"제9조": "이 법은 시험을 위하여 지어낸 것으로 본다."}  # or it reads as a table of contents


def edition(promulgated, effective, articles, addenda=(), number=None, url=None):
    """`articles` maps 제1조 to its body, a paragraph a line."""
    front = {"제목": ACT, "법령구분": "법률", "공포일자": promulgated, "시행일자": effective}
    front |= {"공포번호": number, "출처": url, "법령MST": url and promulgated.replace("-", "")}
    lines = ["---", *(f"{key}: '{value}'" for key, value in front.items() if value), "---"]
    for citation_id, body in (articles | _LAST).items():
        title = "" if body.startswith("삭제") else " (예시)"
        lines += ["", f"##### {citation_id}{title}", "", body.replace("\n", "\n\n")]
    if addenda:
        lines += ["", "## 부칙", "", "\n\n".join(addenda)]
    [document] = parse_file("\n".join(lines).encode(), "act.md", Hints())
    return document


def library_of(*documents):
    source, provisions = timeline(documents)
    return Library.in_memory([source], provisions)


def text_on(library, citation_id, day):
    """The words in force on a day, or None."""
    [source] = library.sources
    provision = library.in_force(f"{source}||{citation_id}", date.fromisoformat(day))
    return provision and provision.text
