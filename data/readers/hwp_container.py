"""Checks on an HWP file's packaging, made before rhwp sees it.

rhwp inflates without a limit, and reads a truncated file as a shorter document with no error.
"""

import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import chain, count, takewhile

import olefile
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from data.errors import UnreadableFileError
from data.readers.content import check_unpacked_size

HWP3_SIGNATURE = b"HWP Document File V3"
MAX_BODY_BYTES = 32 * 2**20  # rhwp needs many times this much memory; 300 pages take about 3 MB

_COMPRESSED, _PASSWORD, _DISTRIBUTION, _DRM, _CERTIFICATE = 0x1, 0x2, 0x4, 0x10, 0x500
_DAMAGED = "the HWP file is damaged or cut short; download or save it again"
_LOCKED = "the HWP file is locked with a password or DRM; save an unlocked copy"


def check_container(content: bytes) -> None:
    try:
        if content.startswith(HWP3_SIGNATURE):
            _check_hwp3(content)
        else:
            _check_hwp5(content)
    except (OSError, ValueError, IndexError, zlib.error) as error:
        raise UnreadableFileError(_DAMAGED) from error


def _check_hwp3(content: bytes) -> None:
    if any(content[126:128]):
        raise UnreadableFileError(_LOCKED)
    body, compressed = _stored_hwp3_body(content)
    _check_body_size(_inflated_size(body) if compressed else len(body))


def hwp3_body(content: bytes) -> bytes:
    """The records of an HWP 3.0 file that has passed `check_container`."""
    body, compressed = _stored_hwp3_body(content)
    return zlib.decompressobj(wbits=-15).decompress(body) if compressed else body


def _stored_hwp3_body(content: bytes) -> tuple[bytes, bool]:
    """It follows the signature, the settings, the summary and a block whose size is given."""
    settings = content[30:158]
    return content[30 + 128 + 1008 + int.from_bytes(settings[126:], "little") :], bool(
        settings[124]
    )


def _check_hwp5(content: bytes) -> None:
    with olefile.OleFileIO(BytesIO(content), raise_defects=olefile.DEFECT_INCORRECT) as ole:
        if not ole.exists("FileHeader"):
            raise UnreadableFileError(
                "it is an old Office file or a locked one, not HWP; save it as DOCX or PDF"
            )
        flags = int.from_bytes(ole.openstream("FileHeader").read()[36:40], "little")
        if flags & (_PASSWORD | _DRM | _CERTIFICATE):
            raise UnreadableFileError(_LOCKED)
        body = attached = 0
        for path in ole.listdir():
            stream = ole.openstream(path).read()
            if path[0] == "BinData":
                attached += _attachment_size(stream)
                check_unpacked_size(attached)
            elif path[0] in ("DocInfo", "ViewText" if flags & _DISTRIBUTION else "BodyText"):
                if path[0] == "ViewText":
                    stream = _unscrambled(stream)
                body += _inflated_size(stream) if flags & _COMPRESSED else len(stream)
                _check_body_size(body)


def hwp5_streams(content: bytes) -> Iterator[bytes]:
    """The records of DocInfo, then of each section, of a file that has passed `check_container`."""
    with olefile.OleFileIO(BytesIO(content)) as ole:
        flags = int.from_bytes(ole.openstream("FileHeader").read()[36:40], "little")
        folder = "ViewText" if flags & _DISTRIBUTION else "BodyText"
        sections = (f"{folder}/Section{number}" for number in count())
        for path in takewhile(ole.exists, chain(["DocInfo"], sections)):
            stream = ole.openstream(path).read()
            stream = _unscrambled(stream) if path.startswith("ViewText") else stream
            yield (
                zlib.decompressobj(wbits=-15).decompress(stream) if flags & _COMPRESSED else stream
            )


def _check_body_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise UnreadableFileError(
            f"its text unpacks to more than {MAX_BODY_BYTES // 2**20} MB; split the document"
        )


def _attachment_size(stream: bytes) -> int:
    try:
        return _inflated_size(stream)
    except zlib.error:  # each picture chooses for itself whether it is compressed
        return len(stream)


def _inflated_size(stream: bytes) -> int:
    inflater, size = zlib.decompressobj(wbits=-15), 0
    for start in range(0, len(stream), 4096):
        size += len(inflater.decompress(stream[start : start + 4096]))
        check_unpacked_size(size)
        if inflater.eof:
            return size
    raise zlib.error("the stream ends early")


def _unscrambled(section: bytes) -> bytes:
    """A 배포용 section carries its own key in its first record, as Hancom's specification says."""
    record, body = section[4:260], section[260:]
    seed = int.from_bytes(record[:4], "little")
    plain = bytes(byte ^ mask for byte, mask in zip(record, _masks(seed), strict=False))
    key = plain[4 + (seed & 0xF) :][:16]
    return Cipher(algorithms.AES(key), modes.ECB()).decryptor().update(body)


def _masks(seed: int) -> Iterator[int]:
    def rand() -> int:
        nonlocal seed
        seed = (seed * 214013 + 2531011) & 0xFFFFFFFF
        return seed >> 16

    while True:
        mask = rand() & 0xFF
        yield from [mask] * ((rand() & 0xF) + 1)
