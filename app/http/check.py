"""Check a memo, sent as text or as a file."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, UploadFile
from fastapi.exceptions import RequestValidationError
from pydantic import Field, ValidationError

from app import requests
from app.http.context import caller_of, metrics_of, service_of
from app.http.problems import BODY_PROBLEMS, documented
from app.requests import MAX_MEMO_CHARS, AsOf, CheckRequest, UserId
from data.parse.confined import confined_text_of
from workflow.check.replies import CheckReply

router = APIRouter(tags=["checks"], responses=documented(*BODY_PROBLEMS))


class Upload(requests.Request):
    file: UploadFile = Field(description="Text, Markdown, HWP, HWPX, PDF, DOCX or HTML")
    as_of: AsOf = None
    user_id: UserId = None


@router.post("/check")
async def check(body: CheckRequest, request: Request) -> CheckReply:
    """Split a text into claims, and compare each with the provisions in force."""
    reply = await service_of(request).check(body, caller_of(request))
    metrics_of(request).count(reply)
    return reply


@router.post("/check/file")
async def check_file(
    upload: Annotated[Upload, Form(media_type="multipart/form-data")], request: Request
) -> CheckReply:
    """`/check` for a file. Spans point into the reply's `text`, which is what was read from it."""
    async with request.app.state.reading:  # one at a time, so that their memory never adds up
        text = await confined_text_of(await upload.file.read(), MAX_MEMO_CHARS)
    try:
        body = CheckRequest(text=text, as_of=upload.as_of, user_id=upload.user_id)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    return await check(body, request)
