"""The everyday words that staff would use for a provision: searched, and never shown."""

from data.law.provision import Provision
from workflow.models.llm import LLM
from workflow.models.prompts import Prompt
from workflow.tracing.spans import Span

_MAX_TOKENS = 96
_OPENING = 1200  # characters: enough to tell what a provision is about


async def plain_words(
    llm: LLM, prompt: Prompt, provision: Provision, span: Span, *, seconds: float = 60
) -> str:
    """A line or two, from the prompt `plain_words`. Raises ModelError."""
    data = {"title": provision.title, "text": provision.text[:_OPENING]}
    words = await llm.write(prompt, data, span=span, max_tokens=_MAX_TOKENS, seconds=seconds)
    return " ".join(words.split())
