"""The low-level server, since the SDK's own validation would pre-empt the tools' hints."""

import asyncio
from collections.abc import Mapping
from typing import Any

from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from pydantic import BaseModel

from app.audit.records import MCP_CALLER
from app.requests import CheckRequest, QueryRequest
from app.service import Service
from data.errors import JunbeopError
from workflow.tools.arguments import validated
from workflow.tools.rejections import RejectedError
from workflow.tools.toolbox import TOOLS, unknown_tool

_INSTRUCTIONS = (
    "Korean securities compliance: statutes, company and association rules, and cases. "
    "Use `ask` for a question and `check` for a text whose claims need verifying. To research "
    "on your own, call `search` first and use only the ids that it returns. A refused call "
    "says in `hint` and `suggested` how to mend it."
)
_DESCRIBED: Mapping[str, tuple[str, type[BaseModel]]] = {
    **{name: (tool.description, tool.arguments) for name, tool in TOOLS.items()},
    "ask": ("Answer a question in Korean by quoting provisions in force.", QueryRequest),
    "check": ("Split a Korean text into claims, and verify each against the law.", CheckRequest),
}


def server_for(service: Service) -> Server[Any]:
    async def list_tools(_: ServerRequestContext[Any], __: object) -> types.ListToolsResult:
        hints = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
        tools = [
            types.Tool(
                name=name,
                description=description,
                input_schema=arguments.model_json_schema(),
                annotations=hints,
            )
            for name, (description, arguments) in _DESCRIBED.items()
        ]
        return types.ListToolsResult(tools=tools)

    async def call_tool(
        _: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            return _result(await _call(service, call.name, call.arguments or {}))
        except RejectedError as error:
            return _result(error.rejection, failed=True)
        except JunbeopError as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)

    return Server(
        "junbeop",
        version=service.version,
        instructions=" ".join([_INSTRUCTIONS, *service.notices]),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


async def serve(service: Service) -> None:
    server = server_for(service)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def _call(service: Service, name: str, arguments: dict[str, Any]) -> BaseModel:
    toolbox = service.toolbox(MCP_CALLER.key)
    if name in TOOLS:
        return await asyncio.to_thread(toolbox.call, name, arguments)
    with toolbox.guarding(name, arguments):
        if name == "ask":
            return await service.ask(validated(QueryRequest, arguments), MCP_CALLER)
        if name == "check":
            return await service.check(validated(CheckRequest, arguments), MCP_CALLER)
        raise unknown_tool(_DESCRIBED)


def _result(reply: BaseModel, *, failed: bool = False) -> types.CallToolResult:
    return types.CallToolResult(
        content=[types.TextContent(text=reply.model_dump_json())],
        structured_content=reply.model_dump(mode="json"),
        is_error=failed,
    )
