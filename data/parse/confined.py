"""Read a memo's file in a process of its own, which is killed when it costs too much."""

import asyncio
import faulthandler
import logging
import os
import sys
import time
from contextlib import suppress

import psutil

from data.errors import UnreadableFileError

logger = logging.getLogger(__name__)

MAX_SECONDS = 20.0
MAX_MEMORY_BYTES = 512 * 2**20

_GLANCE_SECONDS = 0.02
_REFUSED = 3
_TOO_COSTLY = (
    "파일을 읽을 수 없습니다: {} 안에 읽기에는 너무 크거나 복잡합니다."
    " 파일을 나누거나, 점검할 부분만 붙여 넣어 주세요."
)


async def confined_text_of(content: bytes, most_characters: int) -> str:
    """`text_of`, ended at once by cancellation. A longer text is refused."""
    pipe = asyncio.subprocess.PIPE
    command = [sys.executable, "-P", "-m", __name__, str(most_characters)]
    reader = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe)
    reading = asyncio.ensure_future(reader.communicate(content))
    deadline = time.monotonic() + MAX_SECONDS
    try:
        # Watched from outside, since at an rlimit the parsers say that the file is damaged.
        while not (await asyncio.wait([reading], timeout=_GLANCE_SECONDS))[0]:
            if time.monotonic() > deadline:
                raise UnreadableFileError(_TOO_COSTLY.format(f"{MAX_SECONDS:g}초"))
            if _resident_bytes(reader.pid) > MAX_MEMORY_BYTES:
                raise UnreadableFileError(_TOO_COSTLY.format(f"메모리 {MAX_MEMORY_BYTES >> 20} MB"))
    finally:
        with suppress(ProcessLookupError):
            reader.kill()
        output, complaint = await reading
    said = output.decode(errors="replace")
    if reader.returncode == _REFUSED:
        raise UnreadableFileError(said)
    if reader.returncode:
        cause = complaint.decode(errors="replace")[-2000:]
        logger.error("A file's reader ended with %s. %s", reader.returncode, cause)
        raise UnreadableFileError("파일을 읽을 수 없습니다: 손상되었거나 다룰 수 없는 구조입니다.")
    return said


def _resident_bytes(pid: int) -> int:
    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.NoSuchProcess:
        return 0


def _read(most_characters: int) -> int:
    from data.parse.documents import text_of

    # In case the process that watches this one is killed first.
    faulthandler.dump_traceback_later(2 * MAX_SECONDS, exit=True)
    reply = os.dup(1)
    os.dup2(2, 1)  # whatever a parser prints must not become part of the memo
    try:
        said, status = text_of(sys.stdin.buffer.read()), 0
        if len(said) > most_characters:
            raise UnreadableFileError(
                f"파일의 글이 {most_characters:,}자를 넘습니다. 파일을 나누어 주세요."
            )
    except UnreadableFileError as error:
        said, status = str(error), _REFUSED
    with os.fdopen(reply, "wb") as output:
        output.write(said.encode(errors="replace"))
    return status


if __name__ == "__main__":
    sys.exit(_read(int(sys.argv[1])))
