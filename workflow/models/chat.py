"""One chat request, in each of the two protocols. Neither retries or times out by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import httpx

from workflow.models.guard import BadReplyError, connection_options

Message = Mapping[str, str]


@dataclass(frozen=True)
class Completion:
    text: str
    cut_short: bool
    prompt_tokens: int
    completion_tokens: int


@dataclass(frozen=True)
class Endpoint:
    model: str
    url: str
    context_tokens: int
    headers: dict[str, str]


class OllamaChat:
    def __init__(self, endpoint: Endpoint) -> None:
        # LlamaIndex takes seconds to import, which only those who set an LLM should pay.
        from llama_index.llms.ollama import Ollama

        self._llm_type = Ollama
        self._endpoint = endpoint

    async def complete(
        self, messages: Sequence[Message], schema: dict[str, Any] | None, max_tokens: int
    ) -> Completion:
        from llama_index.core.llms import ChatMessage
        from ollama import AsyncClient

        endpoint = self._endpoint
        # A client a call: it costs a millisecond, and belongs to no one event loop.
        client = AsyncClient(endpoint.url, headers=endpoint.headers, **connection_options())
        llm = self._llm_type(
            model=endpoint.model,
            base_url=endpoint.url,
            async_client=client,
            context_window=endpoint.context_tokens,
            temperature=0.0,
            thinking=False,
            additional_kwargs={"num_predict": max_tokens},
        )
        async with client:
            reply = await llm.achat([ChatMessage(**item) for item in messages], format=schema)
        raw = reply.raw or {}
        # Ollama cuts a prompt to the context without a word, and then counts what is left.
        if (raw.get("prompt_eval_count") or 0) >= endpoint.context_tokens:
            raise BadReplyError(f"The prompt overflowed the context of the LLM {endpoint.model}.")
        return Completion(
            reply.message.content or "",
            raw.get("done_reason") == "length",
            raw.get("prompt_eval_count") or 0,
            raw.get("eval_count") or 0,
        )


class OpenAIChat:
    """vLLM, llama.cpp and the like. Plain HTTP, so that no SDK's default host or key can apply."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        base = endpoint.url.rstrip("/")
        self._url = f"{base}{'/v1' if httpx.URL(base).path == '/' else ''}/chat/completions"

    async def complete(
        self, messages: Sequence[Message], schema: dict[str, Any] | None, max_tokens: int
    ) -> Completion:
        body: dict[str, Any] = {
            "model": self._endpoint.model,
            "messages": messages,
            "max_tokens": max_tokens,
            "temperature": 0.0,
            "chat_template_kwargs": {"enable_thinking": False},
        }
        if schema:
            constraint = {"name": "reply", "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": constraint}
        async with httpx.AsyncClient(timeout=None, **connection_options()) as client:
            response = await client.post(self._url, json=body, headers=self._endpoint.headers)
        reply = response.raise_for_status().json()
        choice, usage = reply["choices"][0], reply.get("usage") or {}
        return Completion(
            str(choice["message"].get("content") or ""),
            choice.get("finish_reason") == "length",
            int(usage.get("prompt_tokens") or 0),
            int(usage.get("completion_tokens") or 0),
        )
