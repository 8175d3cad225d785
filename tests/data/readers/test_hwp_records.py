import struct

from data.readers.hwp_records import Restorer


def record(tag, body, depth=0):
    return struct.pack("<I", tag | depth << 10 | len(body) << 20) + body


def paragraph(shape, text, depth=0):
    header = record(66, struct.pack("<8xH", shape), depth)
    return header + record(67, text.encode("utf-16-le"), depth + 1)


def numbering(*levels):
    heads = (
        struct.pack("<I8xH", form << 5, len(template)) + template.encode("utf-16-le")
        for template, form in [*levels, *[("", 0)] * (7 - len(levels))]
    )
    return record(23, b"".join(heads) + bytes(2))


def test_automatic_and_composed_numbers_are_restored():
    shapes = [0, 2 << 23, 2 << 23 | 1 << 25]
    info = numbering(("제^1조", 0), ("^2", 1))
    info += b"".join(record(25, struct.pack("<I26xH", flags, 1)) for flags in shapes)
    ring = "\x17" + b"spct".decode("utf-16-le") + "\0\0\0\0\x17"
    body = [
        paragraph(1, "(목적)"),
        record(71, b"daeh", 1) + paragraph(1, "머리말", 2),
        paragraph(2, "같다."),
        paragraph(1, "(보고)"),
        paragraph(2, "같다."),
        paragraph(0, f"{ring} 끝") + record(71, b"spct\x01\x002\x00", 1),
    ]
    restorer = Restorer([info, b"".join(body)])
    assert [restorer.whole(words) for words in ("(목적)", "같다.", "(보고)", "같다.", " 끝")] == [
        "제1조 (목적)",
        "① 같다.",
        "제2조 (보고)",
        "① 같다.",
        "② 끝",
    ]
