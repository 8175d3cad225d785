from playwright.sync_api import expect


def test_the_firms_rules_stand_beside_the_law(visit, server):
    panel = visit(server, "sources").locator("#conflicts")
    panel.get_by_text("같음").first.click()
    sides = panel.locator(".sides:visible").first
    expect(sides).to_contain_text("예시증권")
    expect(sides).to_contain_text("예시 투자")
    with panel.page.expect_download() as download:
        panel.get_by_role("button", name="CSV").click()
    assert "법규의 문언" in download.value.path().read_text("utf-8-sig")
