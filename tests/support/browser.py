"""The Chromium on PATH, kept off the network."""

import gc
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def _without_automatic_collection():
    """Playwright runs on greenlets, whose stacks cannot be unwound to the end.

    Qdrant unwinds the stack for a backtrace when it drops a shard whose folder has been removed.
    If the collector happens to drop one on a greenlet, the process can die of a segfault.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@contextmanager
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    with _without_automatic_collection(), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


def ask(page, question):
    page.get_by_role("textbox", name="질문").fill(question)
    page.keyboard.press("Enter")


def copied(page, button):
    page.get_by_role("button", name=button).click()
    expect(page.locator(".actions")).to_contain_text("복사했습니다")
    return page.evaluate("navigator.clipboard.readText()")
