import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.serving import sample_service, serving

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    # Not for the session: Playwright's own event loop would stay in the way of async tests.
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(sample_service(tmp_path_factory.mktemp("home"))) as client:
        yield client


@pytest.fixture
def visit(browser):
    """Opens the page. A script error, a policy breach or an outside request fails the test."""
    contexts, faults = [], []

    def visit(client, view="ask", width=1280):
        home = str(client.base_url.join("/"))
        context = browser.new_context(
            viewport={"width": width, "height": 800},
            permissions=["clipboard-read", "clipboard-write"],
        )
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: home in sent.url or faults.append(sent.url))
        page.goto(f"{home}#{view}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
