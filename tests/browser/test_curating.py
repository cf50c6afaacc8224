from playwright.sync_api import expect

from tests.browser.support import check_accessible
from tests.rules.support import HAND, scored

LAPTOP = {"viewport": {"width": 1280, "height": 900}, "has_touch": False}


def test_a_curator_changes_tests_and_publishes_a_profile(new_phone, curator, ema):
    name = ema.profile.rule("tanyao").name
    page = new_phone(user=curator, **LAPTOP)
    # By selector, since finding a role among the hundreds of fields of a version is slow.
    save = page.locator("[name=_save]").first
    tools, tanyao = page.locator(".object-tools"), page.locator("a:text-is('tanyao')")
    page.goto("/admin/rules/ruleset/")
    page.get_by_role("link", name="riichi-ema@1").click()
    tools.get_by_text("Copy to a draft").click()

    tanyao.click()
    page.locator("#id_closed").fill("500")
    save.click()
    expect(page.locator(".field-closed .errorlist")).to_contain_text("100")
    page.locator("#id_closed").fill("2")
    save.click()

    page.wait_for_url("**/rulesetversion/*/change/")
    page.locator("tr", has=tanyao).get_by_title("Move to first position").click()
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as warning:  # The new order is not saved yet.
        tools.get_by_text("Test a hand").click(no_wait_after=True)
    assert warning.value.type == "beforeunload"
    with page.expect_event("load"):
        save.click()

    tools.get_by_text("Test a hand").click()
    page.locator("[name=hand]").fill(HAND["hand"])
    page.get_by_role("button", name="Score it").click()
    lines = page.get_by_role("region", name="draft").get_by_role("listitem")
    expect(lines.first).to_contain_text(name)
    expect(page.get_by_role("region", name="version 1")).to_be_visible()
    check_accessible(page)
    assert scored("riichi-ema").value == 8000

    page.get_by_role("link", name="Riichi, EMA, draft").click()
    tools.get_by_text("Review and publish").click()
    expect(page.get_by_text(f"{name}: 2 han closed, 1 open (was: 1 han)")).to_be_visible()
    expect(page.get_by_text(f"{name}: now comes first")).to_be_visible()
    with page.expect_event("load"):
        page.get_by_role("button", name="Publish").click()
    expect(page.locator(".messagelist")).to_contain_text("Published as riichi-ema@local-1")
    assert (scored("riichi-ema").value, scored("riichi-ema@1").value) == (12000, 8000)
