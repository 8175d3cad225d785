import pytest
from playwright.sync_api import expect

from app.service import Service
from tests.support.serving import serving, settings_for
from tests.support.tabled_firm import ingest_firm


@pytest.mark.parametrize("width", [1280, 380])
def test_quoted_rows_are_drawn_with_the_cell_marked(visit, tmp_path, width):
    service = Service(settings_for(tmp_path / "home"))
    ingest_firm(tmp_path, service.location)
    with serving(service) as client:
        page = visit(client, width=width)
        page.get_by_role("textbox", name="질문").fill("임원 국내 숙박비 얼마예요?")
        page.keyboard.press("Enter")
        card = page.locator(".citation").first
        expect(card.locator("td mark")).to_have_text("150")
        expect(card.get_by_role("columnheader", name="임원")).to_be_visible()
        expect(card.locator(".lead-in")).to_have_text("(단위: 천원)")
        expect(page.locator(".verdict")).to_contain_text("15만원")
