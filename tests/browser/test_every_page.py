from pathlib import Path

import pytest

from tests.browser.every_page import GIVEN_NAMES, SURNAMES, every_page, lived_in_world, static_files

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
NAMES = sorted([*GIVEN_NAMES, *SURNAMES], key=len, reverse=True)
# Writing over the document costs a quarter of what opening a new one does.
SHOW = """async (html) => {
  document.open();
  document.write(html);
  document.close();
  if (document.readyState !== "complete") await new Promise((go) => addEventListener("load", go));
  document.querySelectorAll("main details").forEach((one) => (one.open = true));
  // A ruleset's rules are all alike, and those out of sight are not laid out.
  document.querySelectorAll(".rule").forEach((one, index) => {
    if (index < 8) one.style.contentVisibility = "visible";
    else one.remove();
  });
}"""
# The text's size in px, and the colours. The dark changes no layout.
LOOKS = [(16, "light"), (32, "dark")]


@pytest.fixture
def small_phone(chromium):
    with chromium.new_context(
        viewport={"width": 320, "height": 640}, reduced_motion="reduce", service_workers="block"
    ) as context:
        yield context.new_page()


def test_every_page_fits_a_small_phone_and_large_text(small_phone, db):
    pages = every_page(lived_in_world())
    assert len(pages) > 100
    settings = small_phone.context.new_cdp_session(small_phone)
    faults, looks = {}, LOOKS
    with static_files() as address:
        small_phone.goto(address)
        for name, html in pages.items():
            small_phone.evaluate(SHOW, html.decode())
            for size, colours in looks:
                settings.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
                small_phone.emulate_media(color_scheme=colours)
                for fault in small_phone.evaluate(LAYOUT_FAULTS, NAMES):
                    faults.setdefault(f"{name}, with text of {size} px: {fault}")
            looks = looks[::-1]  # The next page starts as this one ended, which spares a layout.
    if faults:
        pytest.fail("\n".join(faults))


def test_each_kind_of_fault_is_found(small_phone):
    for html, fault in {
        '<p style="width: 400px">&nbsp;': "scrolls sideways",
        '<p style="width: 30px; overflow: hidden">+12,000': "is cut",
        '<p style="width: 30px; word-break: break-all">Margaret': "breaks in two",
        '<p style="width: 30px; border: solid">Standings': "spills out of its box",
        '<p style="margin-bottom: -35px">Ann<p>Bo': "overlaps",
        '<p style="height: 111px">': "px stand above the title",
    }.items():
        small_phone.set_content(f"<!doctype html>{html}<h1>Title</h1>")
        (found,) = small_phone.evaluate(LAYOUT_FAULTS, NAMES)
        assert fault in found
