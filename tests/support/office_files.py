"""Small DOCX, HWPX and PDF files, written from scratch."""

import io
import zipfile

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
HANGUL = (
    'xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph" '
    'xmlns:hh="http://www.hancom.co.kr/hwpml/2011/head"'
)


def archive(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as package:
        for name, text in parts.items():
            package.writestr(name, text)
    return buffer.getvalue()


def docx(body, **parts):
    parts["document"] = f"<w:body>{body}</w:body>"
    return archive(
        {f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def hwpx(body, header=""):
    return archive(
        {
            "Contents/header.xml": f"<hh:head {HANGUL}>{header}</hh:head>",
            "Contents/section0.xml": f"<hp:sec {HANGUL}>{body}</hp:sec>",
        }
    )


def pdf(*pages, trailer="", matrix="1 0 0 1 0 0"):
    """Pages list lines, (x, y, text) and rules (x, y, x, y); None is a picture. Type is 10 pt."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/HYSMyeongJo-Medium/Encoding/UniKS-UCS2-H"
        "/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/HYSMyeongJo-Medium"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Korea1)/Supplement 1>>"
        "/FontDescriptor<</Type/FontDescriptor/FontName/HYSMyeongJo-Medium/Flags 6"
        "/Ascent 800/Descent -200/FontBBox[0 -200 1000 800]>>>>]>>"
    )
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    objects.append(font)
    for page in pages:
        drawing = f"{matrix} cm {_drawing(page)}"
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 600]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
    text, offsets = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        offsets += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{text}xref\n0 {size}\n0000000000 65535 f \n{offsets}"
        f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    ).encode()


def _drawing(page):
    if page is None:
        return "q 400 0 0 600 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    placed = [
        (50, 560 - 16 * row, line) if isinstance(line, str) else line
        for row, line in enumerate(page)
    ]
    return "\n".join(
        "{} {} m {} {} l S".format(*item)
        if len(item) == 4
        else f"BT /F 10 Tf {item[0]} {item[1]} Td <{item[2].encode('utf-16-be').hex()}> Tj ET"
        for item in placed
    )
