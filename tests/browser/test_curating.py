from playwright.sync_api import expect

from tests.browser.support import check_accessible
from tests.rules.support import HAND, scored

LAPTOP = {"viewport": {"width": 1280, "height": 900}, "has_touch": False}


def test_a_curator_changes_tests_and_publishes_a_profile(new_phone, curator, ema):
    name = ema.profile.rule("tanyao").name
    page = new_phone(user=curator, **LAPTOP)
    page.goto("/admin/rules/ruleset/")
    page.get_by_role("link", name="riichi-ema@1").click()
    page.get_by_role("button", name="Copy to a draft").click()

    page.get_by_role("link", name="tanyao", exact=True).click()
    page.get_by_label("Closed:").fill("500")
    page.get_by_role("button", name="Save", exact=True).first.click()
    expect(page.locator(".field-closed .errorlist")).to_contain_text("100")
    page.get_by_label("Closed:").fill("2")
    page.get_by_role("button", name="Save", exact=True).first.click()

    row = page.get_by_role("row").filter(has=page.get_by_role("link", name="tanyao", exact=True))
    row.get_by_role("button", name="Move to first position").click()
    with page.expect_event("dialog") as warning:  # The new order is not saved yet.
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="Test a hand").click(no_wait_after=True)
    assert warning.value.type == "beforeunload"
    page.get_by_role("button", name="Save", exact=True).first.click()
    expect(page.locator(".messagelist")).to_contain_text("changed successfully")

    page.get_by_role("link", name="Test a hand").click()
    page.locator("[name=hand]").fill(HAND["hand"])
    page.get_by_role("button", name="Score it").click()
    expect(page.get_by_role("region", name="draft").get_by_role("listitem").first).to_contain_text(
        name
    )
    expect(page.get_by_role("region", name="version 1")).to_be_visible()
    check_accessible(page)
    assert scored("riichi-ema").value == 8000

    page.get_by_role("link", name="Riichi, EMA, draft").click()
    page.get_by_role("link", name="Review and publish").click()
    expect(page.get_by_text(f"{name}: 2 han closed, 1 open (was: 1 han)")).to_be_visible()
    expect(page.get_by_text(f"{name}: now comes first")).to_be_visible()
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Published as riichi-ema@local-1")).to_be_visible()
    assert (scored("riichi-ema").value, scored("riichi-ema@1").value) == (12000, 8000)
