"""The guarded tools, for agents that speak HTTP rather than MCP."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Request, Response
from pydantic import BaseModel

from app.http.context import caller_of, service_of
from app.http.problems import BODY_PROBLEMS, Problem, documented
from workflow.tools.rejections import RejectedError, Rejection
from workflow.tools.toolbox import TOOLS

router = APIRouter(tags=["tools"])

_JSON = "application/json"


class ToolDescription(BaseModel):
    name: str
    description: str
    input_schema: dict[str, Any]


class ToolsReply(BaseModel):
    tools: list[ToolDescription]


@router.get("/tools")
def tools() -> ToolsReply:
    """Each tool with the JSON Schema of its arguments, as function calling wants them."""
    return ToolsReply(
        tools=[
            ToolDescription(
                name=name,
                description=tool.description,
                input_schema=tool.arguments.model_json_schema(),
            )
            for name, tool in TOOLS.items()
        ]
    )


@router.post(
    "/tools/{name}",
    response_model=dict[str, Any],
    responses=documented(*BODY_PROBLEMS, 404)
    | {422: {"model": Rejection | Problem, "description": "rejected"}},
)
async def call_tool(
    name: Annotated[str, Path(examples=list(TOOLS))],
    request: Request,
    arguments: Annotated[Any, Body()] = None,
) -> Response:
    """Call one tool. Its own guards check the body, and a rejection says how to mend the call."""
    toolbox = service_of(request).toolbox(caller_of(request).key)
    try:
        reply = await asyncio.to_thread(toolbox.call, name, arguments)
    except RejectedError as error:
        return Response(error.rejection.model_dump_json(), 422, media_type=_JSON)
    return Response(reply.model_dump_json(), media_type=_JSON)
