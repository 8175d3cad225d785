"""Every refusal has one shape, and each kind of failure its own status."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from app.audit.records import AuditError
from app.requests import bad_filter, explain
from data.errors import ForbiddenError, IndexUnavailableError, JunbeopError, NotFoundError
from workflow.tools.rejections import RejectedError, Rejection

logger = logging.getLogger(__name__)

_STATUSES = {
    400: ("bad_request", "요청 본문을 읽을 수 없습니다. UTF-8로 보내 주세요."),
    401: ("unauthorized", "API 키가 없거나 올바르지 않습니다."),
    403: ("forbidden", "API 키가 설정되지 않은 서버는 같은 컴퓨터에서만 쓸 수 있습니다."),
    404: ("not_found", "그런 주소가 없습니다."),
    405: ("method_not_allowed", "이 주소에 쓸 수 없는 메서드입니다."),
    408: ("upload_too_slow", "요청 본문이 제때 도착하지 않았습니다."),
    413: ("too_large", "요청이 너무 큽니다."),
    422: ("invalid", "입력이 올바르지 않습니다."),
    429: ("busy", "처리 중인 요청이 많습니다. 잠시 후 다시 시도해 주세요."),
    500: ("internal_error", "서버 오류가 발생했습니다. 관리자에게 알려 주세요."),
    503: ("unavailable", "지금은 답변할 수 없습니다."),
}
BODY_PROBLEMS = (400, 408, 413)
_UNRECORDED = "감사 기록 저장소를 쓸 수 없어 요청을 처리하지 못했습니다. 관리자에게 알려 주세요."


class Problem(BaseModel):
    code: str = Field(description="For programs, such as `not_found` or `index_unavailable`")
    detail: str = Field(description="For people: the cause and, if there is one, the cure")
    suggestions: list[str] = Field([], description="Ids, names, lanes or days that would do")
    verifier_error: str | None = Field(None, description="A guarded tool's code for this fault")


def problem(
    status: int, detail: str | None = None, *, code: str = "", suggestions: Sequence[str] = ()
) -> Problem:
    usual_code, usual_detail = _STATUSES.get(status, _STATUSES[400])
    return Problem(
        code=code or usual_code, detail=detail or usual_detail, suggestions=list(suggestions)
    )


def _rejected(status: int, rejection: Rejection) -> tuple[int, Problem]:
    found = problem(status, rejection.hint, suggestions=rejection.suggested)
    found.verifier_error = rejection.verifier_error
    return status, found


def refusal(
    status: int, body: Problem | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    content = (body or problem(status)).model_dump_json()
    return Response(content, status, headers, media_type="application/json")


def diagnose(error: Exception) -> tuple[int, Problem]:
    match error:
        case RequestValidationError() if rejection := bad_filter(error.errors()):
            return _rejected(422, rejection)
        case RequestValidationError():
            return 422, problem(422, explain(error.errors()))
        case HTTPException():
            # The framework's own details are English.
            detail = None if error.detail.isascii() else error.detail
            return error.status_code, problem(error.status_code, detail)
        case RejectedError():  # by a guard that found no such id, source or version
            return _rejected(404, error.rejection)
        case ForbiddenError():
            return 403, problem(403, str(error))
        case NotFoundError():
            return 404, problem(404, str(error), suggestions=error.suggestions)
        case IndexUnavailableError():
            return 503, problem(503, str(error), code="index_unavailable")
        case AuditError():
            logger.error("%s", error)
            return 503, problem(503, _UNRECORDED, code="audit_unavailable")
        case JunbeopError():
            return 422, problem(422, str(error))
    return 500, problem(500)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`. Spelt out, since a stream's refusals are JSON all the same."""
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {code: {"description": _STATUSES[code][0], "content": content} for code in statuses}


def handle_problems(app: FastAPI) -> None:
    async def respond(request: Request, error: Exception) -> Response:
        status, body = diagnose(error)
        headers = getattr(error, "headers", None)
        path = getattr(request.scope.get("route"), "path_format", None)
        if status == 405 and (methods := app.openapi()["paths"].get(path)):
            # Starlette names the methods of only the first route with this path.
            headers = {"Allow": ", ".join(methods).upper()}
        return refusal(status, body, headers)

    for kind in (RequestValidationError, HTTPException, JunbeopError, Exception):
        app.add_exception_handler(kind, respond)
