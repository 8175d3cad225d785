"""The smallest HWP 3.0 file that holds given paragraphs."""

import struct
import zlib

_SYMBOLS = {"∼": 0x340D, "①": 0x36E7, "甲": 0x4060}


def hwp3(*paragraphs, password=False, body=None):
    settings = bytearray(128)
    settings[96], settings[124] = password, True
    fonts, no_styles, end = (b"\x01\x00" + bytes(40)) * 7, bytes(2), bytes(43)
    body = body or fonts + no_styles + b"".join(map(_paragraph, paragraphs)) + end
    signature = b"HWP Document File V3.00 \x1a\x01\x02\x03\x04\x05"
    return signature + settings + bytes(1008) + zlib.compress(body, wbits=-15)


def _paragraph(text):
    codes = [_SYMBOLS.get(char) or int.from_bytes(char.encode("johab")) for char in text + "\r"]
    header = struct.pack("<BHH", 0, len(codes), 1).ljust(43 + 187 + 14, b"\0")
    return header + struct.pack(f"<{len(codes)}H", *codes)
