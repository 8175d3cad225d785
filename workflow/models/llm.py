"""The LLM as the workflows see it: instructions and data in, a typed reply or ModelError out."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError
from tenacity import AsyncRetrying

from data.errors import ModelError
from data.law.text import clean
from workflow.models.chat import Completion, Endpoint, Message, OllamaChat, OpenAIChat
from workflow.models.guard import RETRIES, BadReplyError, Guard, connection_options
from workflow.models.loading import Loader
from workflow.models.prompts import Prompt
from workflow.tracing.spans import Span

Reply = TypeVar("Reply", bound=BaseModel)

_FRAMING_TOKENS = 200  # the chat template, and the words of a repair
_REPAIR = "That reply was invalid: {problem}. Reply again, briefly, with the JSON object alone."


class LLM:
    def __init__(
        self,
        model: str,
        url: str,
        api: Literal["ollama", "openai"] = "ollama",
        *,
        api_key: str | None = None,
        context_tokens: int = 8192,
    ) -> None:
        if not url:
            raise ModelError("An LLM needs the URL of its server: set JUNBEOP_LLM_URL.")
        self.model = model
        headers = {"authorization": f"Bearer {api_key}"} if api_key else {}
        self._endpoint = Endpoint(model, url, context_tokens, headers)
        self._chat_type = OllamaChat if api == "ollama" else OpenAIChat
        self._chat: OllamaChat | OpenAIChat | None = None
        # With another context size than the calls', the first of them would load it again.
        body = {"model": model, "stream": False, "options": {"num_ctx": context_tokens}}
        generate = f"{url.rstrip('/')}/api/generate"
        self._loader = Loader(generate, body, headers) if api == "ollama" else None
        self._guard = Guard(f"The LLM {model}", when_late=self.load)

    def load(self, wait: float = 0) -> None:
        """Have Ollama load the model, outside any question's deadline."""
        if self._loader:
            self._loader.load(wait)

    def warm(self) -> OllamaChat | OpenAIChat:
        """Import the client, which takes seconds. Nothing is sent."""
        if self._chat is None:
            connection_options()
            self._chat = self._chat_type(self._endpoint)
        return self._chat

    def fits(self, prompt: Prompt, data: Mapping[str, object], max_tokens: int) -> bool:
        """Whether the call and its repair fit the context. Ollama cuts what does not, silently."""
        needed = _tokens(prompt.text) + _tokens(_fenced(data)) + 2 * max_tokens + _FRAMING_TOKENS
        return needed <= self._endpoint.context_tokens

    async def write(
        self,
        prompt: Prompt,
        data: Mapping[str, object],
        *,
        span: Span,
        max_tokens: int,
        seconds: float,
    ) -> str:
        """Free text, which may stop in mid-sentence. It is for searching, never for showing."""
        messages = self._messages(prompt, data, max_tokens)
        deadline = await self._deadline(seconds)
        completion = await self._complete(prompt, messages, None, span, max_tokens, deadline)
        if text := _content(completion):
            return text
        raise BadReplyError(f"The LLM {self.model} said nothing.")

    async def ask(
        self,
        prompt: Prompt,
        data: Mapping[str, object],
        reply_type: type[Reply],
        *,
        span: Span,
        max_tokens: int,
        seconds: float,
        repairs: int = 1,
        schema: dict[str, Any] | None = None,
        context: object = None,
    ) -> Reply:
        """JSON constrained to `schema`, or else the type's own, and validated with `context`.

        `seconds` covers the retries and the repair.
        """
        messages = self._messages(prompt, data, max_tokens)
        deadline, schema = await self._deadline(seconds), schema or _schema(reply_type)
        for _ in range(1 + repairs):
            completion = await self._complete(prompt, messages, schema, span, max_tokens, deadline)
            text = _content(completion)
            try:
                return reply_type.model_validate_json(text, context=context)
            except ValidationError as error:
                first = error.errors()[0]
                problem = f"{'.'.join(map(str, first['loc']))[:40]} {first['msg'][:120]}".strip()
            if completion.cut_short:  # a repair would only run out again
                raise BadReplyError(f"The LLM {self.model} spent its tokens without answering.")
            # A server may ignore the token cap, so its reply is cut to the room kept for it.
            said = text.encode()[: 2 * max_tokens].decode(errors="ignore")
            messages = [
                *messages,
                {"role": "assistant", "content": said},
                {"role": "user", "content": _REPAIR.format(problem=problem)},
            ]
        raise BadReplyError(f"The LLM {self.model} gave no valid JSON: {problem}.")

    def _messages(
        self, prompt: Prompt, data: Mapping[str, object], max_tokens: int
    ) -> list[Message]:
        if not self.fits(prompt, data, max_tokens):
            raise BadReplyError(
                f"The prompt {prompt.name} does not fit {self._endpoint.context_tokens} tokens."
            )
        return [
            {"role": "system", "content": prompt.text},
            {"role": "user", "content": _fenced(data)},
        ]

    async def _deadline(self, seconds: float) -> float:
        if self._chat is None:
            await asyncio.to_thread(self.warm)
        return asyncio.get_running_loop().time() + seconds

    async def _complete(
        self,
        prompt: Prompt,
        messages: Sequence[Message],
        schema: dict[str, Any] | None,
        parent: Span,
        max_tokens: int,
        deadline: float,
    ) -> Completion:
        with parent.child(
            prompt.name,
            messages,
            kind="generation",
            model=self.model,
            model_parameters={"max_tokens": max_tokens},
            version=prompt.version,
            prompt=prompt.served,
        ) as span:
            with self._guard.call():
                span.usage.llm_calls += 1
                span.prompt_versions[prompt.name] = prompt.version
                async with asyncio.timeout_at(deadline):
                    completion: Completion = await AsyncRetrying(**RETRIES)(
                        self.warm().complete, messages, schema, max_tokens
                    )
            span.usage.prompt_tokens += completion.prompt_tokens
            span.usage.completion_tokens += completion.completion_tokens
            tokens = {"input": completion.prompt_tokens, "output": completion.completion_tokens}
            span.record(completion.text, usage_details=tokens)
            return completion


def _content(completion: Completion) -> str:
    """Some servers ignore the request not to think, or the schema."""
    text = completion.text.rpartition("</think>")[2].partition("<think>")[0]
    return clean(text).strip().removeprefix("```json").strip("`\n ")


def _fenced(data: Mapping[str, object]) -> str:
    """As JSON strings, and without the `<` of a chat template's tokens, text cannot break out."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str).replace(
        "<", "〈"
    )


def _tokens(text: str) -> int:
    """One and a half tokens a Hangul syllable, which is more than models that know Korean use."""
    return len(text.encode(errors="replace")) // 2


@cache
def _schema(reply_type: type[BaseModel]) -> dict[str, Any]:
    return reply_type.model_json_schema()
