import re

from django.template import Context, Template
from django.utils.html import strip_tags

from rules.engine import Transfer, parse_hand, shipped
from rules.pictures import picture_hand


def render(source, **context):
    return Template("{% load scores tiles %}" + source).render(Context(context))


def text_of(html):
    return " ".join(strip_tags(html.replace("><", "> <")).split())


def test_tiles_have_names_for_screen_readers():
    html = render('{% tiles "05p [1z11j] (2222s) 6f" "0p" %}')
    assert re.findall(r'aria-label="([^"]*)"', html) == [
        "Red 5 of dots, the winning tile",
        "5 of dots",
        *["Exposed set", "East wind", "Joker", "Joker"],
        *["Concealed kong", *["2 of bamboo"] * 4],
        "Season 2",
    ]
    assert html.count("tile back") == 2


def test_unreadable_notation_draws_nothing():
    assert render("{% tiles text %}", text="<b>9z") == ""


def test_a_scored_hand_keeps_its_red_fives_and_its_winning_tile():
    hand = parse_hand("345m067m234p22s [406s]", "0m")
    score = shipped("riichi-tenhou").win(hand, {}).score
    sets = picture_hand(hand, score)
    assert sorted(tile.code for group in sets for tile in group.tiles).count("0m") == 1
    assert [tile.code for group in sets if group.kind for tile in group.tiles] == ["4s", "0s", "6s"]
    assert [tile.code for group in sets for tile in group.tiles if tile.winning] == ["0m"]
    assert sorted(len(group.tiles) for group in sets) == [2, 3, 3, 3, 3]


def explained(profile, hand, winning_tile):
    runtime, hand = shipped(profile), parse_hand(hand, winning_tile)
    source = "{% explained_score score runtime hand=hand rules_url='/rules/x/' %}"
    return render(source, score=runtime.win(hand, {}).score, runtime=runtime, hand=hand)


def test_a_score_shows_its_working_and_what_was_left_out():
    html = explained("riichi-ema", "223344m556677p88s", "2m")
    assert '<a href="/rules/x/#rule-ryanpeikou">' in html
    assert "12,000 points Mangan · 5 han · 30 fu" in text_of(html)
    assert "Not counted Pure double sequence Implied by" in text_of(html)


def test_a_hand_that_may_not_win_says_why():
    assert "has no yaku" in explained("riichi-ema", "123m456p789s11s [999m]", "1s")


def test_one_payee_gets_a_total():
    transfers = [Transfer(payer, 0, 1000, "self_draw") for payer in (1, 2)]
    text = text_of(render("{% payments paid %}", paid=transfers))
    assert "South pays East Self-draw 1,000" in text
    assert "East receives 2,000" in text


def test_debts_all_round_are_netted():
    transfers = [Transfer(0, 1, 30, "win"), Transfer(1, 2, 30, "win")]
    html = render("{% payments paid names=names %}", paid=transfers, names=["<Ann>", "Bo", "Cy"])
    assert "Net −30 0 +30 The fewest payments that settle it &lt;Ann&gt; pays Cy 30" in text_of(
        html
    )
