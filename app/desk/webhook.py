"""Tell a messenger that a referral is waiting. Neither its text nor its asker leaves."""

import logging

import httpx

_log = logging.getLogger(__name__)
_WAITING = {"text": "준법: 회신을 기다리는 새 문의가 있습니다."}


async def announce(url: str) -> None:
    try:
        async with httpx.AsyncClient(timeout=10, trust_env=False) as client:
            (await client.post(url, json=_WAITING)).raise_for_status()
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        # Not its message, which would hold the address, and so the secret.
        _log.warning("JUNBEOP_REFERRAL_WEBHOOK was not told: %s", type(error).__name__)
