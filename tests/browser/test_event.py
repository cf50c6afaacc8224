import csv

from django.urls import reverse
from playwright.sync_api import expect

from games.events.models import Event
from games.events.services.events import update_event
from games.events.services.sessions import set_clock
from games.events.services.tables import enter_totals
from players.access import HOST
from tests.browser.support import allowed_errors, check_accessible
from tests.games.events.support import entry_of, event_of, opened, opened_as, play_out, seated
from tests.games.support import play

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
LIST = "Ann Lee,NED,0801\nBo Berg,SWE\nChen Wei,CHN\nDara Shaw,IRL\nEd Ito\nFay Roux\nGus Paz"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def type_in(page, *figures):
    for figure in figures:
        page.keyboard.type(str(figure))
        page.keyboard.press("Enter")


def test_an_event_from_its_creation_to_its_report(new_phone, ema, organiser, outsider):
    desk = new_phone(user=organiser, **LAPTOP)
    desk.goto("/c/sparrows/events/")
    follow(desk, "New event")
    desk.get_by_label("Name", exact=True).fill("Spring Open")
    desk.get_by_label("Riichi tournament").check()
    desk.get_by_label("Sessions", exact=True).fill("1")
    desk.get_by_label("Anyone with the link").check()
    press(desk, "Create the event")
    follow(desk, "Enter players")
    desk.get_by_label("Paste a list").fill(LIST)
    press(desk, "Enter them")
    press(desk, "Add these 7 players")
    follow(desk, "Settings")
    desk.get_by_text("Sign-up", exact=True).click()
    desk.get_by_label("Players can sign up").check()
    press(desk, "Save")
    follow(desk, "Referees")
    desk.get_by_label("User name").fill("otto")
    press(desk, "Appoint")
    check_accessible(desk)
    referee = new_phone(user=outsider)
    referee.goto(desk.locator("#shared-link").inner_text())
    press(referee, "Accept")
    event = Event.objects.get()

    player = new_phone(secure=False)
    player.goto(event.get_absolute_url())
    follow(player, "Sign up")
    player.get_by_label("First and last name").fill("Hana Mori")
    press(player, "Sign up")
    expect(player.get_by_text("Hana Mori is entered")).to_be_visible()

    follow(desk, "Desk")
    follow(desk, "Draw lots")
    press(desk, "Draw lots")
    follow(desk, "Seat the first session")
    press(desk, "Make the seating")
    for button in ("Publish the seating", "Open the tables", "Start the clock"):
        press(desk, button)
    expect(desk.get_by_role("timer")).to_contain_text("89:")
    check_accessible(desk)

    entry = event.entries.get(player__name="Hana Mori")
    seat = entry.seats.get()
    own, other = seat.table.number, 3 - seat.table.number
    player.context.clear_cookies()
    player.goto(entry.card_path)
    expect(player.get_by_text(f"Table {own}").first).to_be_visible()
    check_accessible(player)
    with allowed_errors(player, "404"):  # A private game is unknown until its key is traded.
        follow(player, "Score at this table")
        press(player, "Call a referee")
    expect(player.get_by_text("A referee has been called")).to_be_visible()
    expect(player.get_by_role("timer")).to_be_visible()

    referee.goto(f"{event.get_absolute_url()}sessions/")
    follow(referee, f"Table {own} has called a referee")
    press(referee, "I am at the table")
    referee.get_by_label("Extra minutes").fill("5")
    press(referee, "Set the extra time")
    expect(referee.get_by_role("timer")).to_contain_text("94:")
    check_accessible(referee)
    follow(referee, "Hana Mori")
    press(referee, "Chombo: −20,000 game points")
    expect(referee.get_by_text("Chombo: −20,000")).to_be_visible()

    follow(desk, "Type in totals")
    expect(desk.get_by_label("Table", exact=True)).to_be_focused()
    type_in(desk, own)
    expect(desk.get_by_label("East:")).to_be_focused()
    type_in(desk, *(90_000 if wind == seat.wind else 10_000 for wind in range(4)))
    expect(desk.get_by_label("Table", exact=True)).to_have_value(str(other))
    desk.get_by_label("Table", exact=True).press("Enter")
    expect(desk.get_by_label("East:")).to_be_focused()
    type_in(desk, 40_000, 30_000, 30_000, 2000)
    expect(desk.get_by_text("add up to 102,000, and should add up to 120,000")).to_be_visible()
    desk.get_by_label("North:").fill("20000")
    desk.keyboard.press("Enter")
    follow(desk, "Back to the session")
    press(desk, "Approve the session")
    press(desk, "Finish the event")

    player.goto(f"{event.get_absolute_url()}standings/")
    expect(player.get_by_role("row").nth(1)).to_contain_text("Hana Mori")
    expect(player.get_by_role("row").nth(1)).to_contain_text("+55.0")
    follow(desk, "Get the reports")
    with desk.expect_download() as download:
        follow(desk, "EMA report as CSV")
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1][1:8] == ["8", "1", "Hana", "MORI", "", "1", "55000"]
    desk.goto(f"{event.get_absolute_url()}hall/")
    expect(desk.get_by_role("row").nth(1)).to_contain_text("Hana Mori")
    check_accessible(desk)


def test_a_watcher_gets_each_tables_news_in_its_own_card(page, club):
    session = opened_as(event_of(club), "P01 P02 P03 P04", "P05 P06 P07 P08")
    own, other = session.tables.all()
    page.clock.install()
    page.goto(entry_of(session.event, "P01").card_path)
    follow(page, "Tables")
    cards = page.locator(".event-tables > .card")
    expect(cards).to_have_count(2)

    play(other.game, {"outcome": "draw"})
    page.clock.run_for(4000)
    expect(cards).to_contain_text(["Playing, 0 deals", "Playing, 1 deal"])
    enter_totals(actor=HOST, table=own, totals=(47_700, 35_000, 25_000, 12_300))
    page.clock.run_for(4000)
    expect(cards).to_contain_text(["+32.7", "Playing, 1 deal"])
    expect(page.locator("li.total")).to_contain_text("P01")
    set_clock(actor=HOST, session=session, running=True)
    page.clock.run_for(4000)
    expect(page.get_by_text("Not started")).to_have_count(0)
    expect(page.locator("#poll")).to_have_count(1)


def test_standings_leave_the_screen_when_their_event_turns_private(page, club):
    event = event_of(club, is_public=True)
    play_out(opened(seated(event)))
    page.clock.install()
    page.goto(reverse("events:standings", args=[event.public_id]))
    expect(page.get_by_text("P01").first).to_be_visible()
    update_event(actor=HOST, event=event, is_public=False)
    with allowed_errors(page, "404"):
        page.clock.run_for(15_000)
        expect(page.get_by_text("P01")).to_have_count(0)
