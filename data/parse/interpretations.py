"""A 법령해석례: a question put to 법제처, its answer and its reasons."""

from data.errors import UnreadableFileError
from data.korean.dates import first_date
from data.law.provision import Case, Clause, Document, Kind, Provision, Role
from data.law.source import Authority, Lane, Source
from data.parse.assembly import LAW_SITE
from data.parse.drf import field
from data.parse.reflow import reflow
from data.readers.content import Content
from data.readers.xml import Element

# Interpretations pile up like judgments; one does not replace another as editions do.
INTERPRETATIONS = Source(name="법령해석례", lane=Lane.CASES, authority=Authority.INTERPRETATION)
_PARTS = {"질의요지": Role.ISSUE, "회답": Role.HOLDING, "이유": Role.REASONING}


def interpretation_from_drf(root: Element) -> Document:
    number, title = field(root, "안건번호").replace(" ", ""), field(root, "안건명")
    if not (number and field(root, "회답")):
        raise UnreadableFileError("this 법령해석례 lacks its 안건번호 or its 회답")
    text, parts = title, []
    for label, role in _PARTS.items():
        start = len(text) + 1
        text += f"\n{label}"
        paragraphs = []
        for line in reflow(Content([root.findtext(label) or ""])).lines:
            # The statutes appended to the reasons are not 법제처's own words.
            role = Role.FORMALITY if line.replace(" ", "") == "<관계법령>" else role
            paragraphs.append(Clause("", len(text) + 1, len(text) + 1 + len(line), (), role))
            text += f"\n{line}"
        parts.append(Clause(label, start, start + len(label), tuple(paragraphs), _PARTS[label]))
    decided, serial = first_date(field(root, "해석일자")), field(root, "법령해석례일련번호")
    provision = Provision(
        source=INTERPRETATIONS.key,
        citation_id=number,
        kind=Kind.CASE,
        title=title,
        text=text,
        clauses=tuple(parts),
        case=Case(tribunal=field(root, "해석기관명") or "법제처", decided=decided),
        url=f"{LAW_SITE}/LSW/expcInfoP.do?expcSeq={serial}" if serial.isdecimal() else None,
    )
    return Document(source=INTERPRETATIONS, provisions=(provision,))
