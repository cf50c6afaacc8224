from dataclasses import replace

import pytest
from django.urls import reverse

from rules.editor.effect import Effect
from rules.editor.finding import narrow_down
from rules.engine.controls import Number
from rules.engine.options import OPTION_SETS, Option, Setting
from rules.engine.runtime import compile_snapshot
from rules.lookup import published_versions
from tests.rules.editor.support import HTMX, Organiser, overrides_in, text_of, unchanged
from tests.rules.support import house_rules

QUESTIONS = "/house-rules/questions/"


@pytest.fixture
def olive(organiser, club):
    return Organiser.beginning(organiser, club, "hong-kong")


@pytest.mark.sqlite_only
def test_every_ruleset_can_be_found_and_has_every_page(all_profiles, client):
    versions = list(published_versions())

    def reached(given):
        asked, left = narrow_down(versions, given)
        if asked[-1].given:
            return [{version.ruleset.slug for version in left}]
        answers = asked[-1].answers[:-1]
        return [end for one in answers for end in reached({**given, asked[-1].id: one.token})]

    ends = reached({})
    assert set().union(*ends) == set(all_profiles)
    assert max(map(len, ends)) <= 3
    for slug, version in all_profiles.items():
        pages = {
            page: text_of(client.get(reverse(f"rules:editor:{page}"), {"rules": slug}))
            for page in ("questions", "rules", "hands", "effect")
        }
        offered = {
            key for key in version.profile.options if f'id="ask-{key}"' in pages["questions"]
        }
        assert offered == version.profile.options.keys() - {"rule_values", "bonus_values"}
        assert "A sample hand" in pages["effect"]


def test_the_finder_asks_only_what_tells_rulesets_apart(client, load_profile):
    for slug in ("american", "bmja", "taiwanese", "mcr"):
        load_profile(slug)
    page = text_of(client.get("/house-rules/", {"tiles": "13", "card": "no", "losers": "yes"}))
    assert "rules=bmja" in page
    assert "rules=mcr" not in page
    assert "How many play at a table?" not in page
    assert "rules=mcr" in text_of(client.get("/house-rules/", {"tiles": "99"}))


@pytest.fixture
def new_option(monkeypatch):
    known = OPTION_SETS["hong-kong"]
    option = Option(
        "most_value",
        "What is the most that one pattern may bring?",
        Number(13, 99),
        Setting("config.most_value"),
        "Few tables care.",
        requires={"flowers": False},
        source="A napkin",
    )
    options = [*known.options, option, replace(option, id="locked", customisable=False)]
    monkeypatch.setitem(OPTION_SETS._entries, "hong-kong", known._replace(options=options))
    compile_snapshot.cache_clear()
    yield option
    compile_snapshot.cache_clear()


def test_a_new_option_appears_with_no_change_to_a_view_or_template(new_option, olive):
    page = text_of(olive.get("questions"))
    for words in (new_option.label, new_option.help, new_option.source):
        assert words in page
    assert "no effect until “Do you play with flowers and seasons?” is: no" in page
    assert "ask-locked" not in page
    assert f"{new_option.label} 20" in olive.answer("most_value", 20)
    assert olive.overrides == {"options": {"most_value": 20}}


def test_an_answer_is_kept_and_shown_and_the_bases_own_is_not_written_down(olive):
    reply = olive.answer("flowers", "false")
    assert "Do you play with flowers and seasons? no (was: yes)" in reply
    assert "It has no effect until" in reply
    assert olive.overrides == {"options": {"flowers": False}}
    olive.answer("flowers", "true")
    assert olive.overrides == {}


@pytest.mark.parametrize(
    ("option", "value", "why"),
    [
        ("limit", -3, "Give a whole number from 3 to 13"),
        ("minimum", 12, "The minimum cannot be above the limit of 10."),
        ("gun", "cannon", "Choose one of those offered."),
        ("payment_table", [1, "x", 4], "1 faan: Give a whole number"),
        ("multiple_winners", "all", "Several can win only if the discarder pays it all."),
    ],
)
def test_nonsense_is_refused_beside_its_cause_and_the_draft_is_kept(olive, option, value, why):
    olive.answer("gun", "half")
    reply = olive.answer(option, value)
    assert why in reply.partition(f'id="error-{option}"')[2].partition("</div>")[0]
    assert olive.overrides == {"options": {"gun": "half"}}


def test_a_conflict_is_told_before_it_is_met(olive):
    notes = olive.answer("gun", "half").partition('id="notes-multiple_winners"')[2]
    assert "Several can win only if" in notes.partition("</div>")[0]


def test_the_latest_choice_wins_over_an_earlier_table(olive):
    olive.answer("payment_table", list(range(1, 12)))
    reply = olive.answer("conversion", "full_spicy")
    assert olive.overrides == {"options": {"conversion": "full_spicy"}}
    assert 'id="field-payment_table"' in reply
    assert 'id="field-conversion"' not in reply


def test_a_variant_is_taken_whole_and_one_answer_put_back(olive):
    preset = olive.ruleset.draft().base.presets[0]
    olive.post("questions", data={"preset": preset["name"]})
    assert olive.overrides == {"options": preset["options"]}
    key = next(key for key in preset["options"] if key != "rule_values")
    olive.post("questions", data={"reset": key})
    assert key not in olive.overrides.get("options", {})


def test_neither_of_two_organisers_overwrites_the_other(olive, organiser):
    second = Organiser(organiser, olive.ruleset)
    olive.answer("minimum", 1)
    assert "Someone else has changed these rules" in second.answer("minimum", 0)
    assert "Someone else has changed these rules" in text_of(second.post("save"))
    assert olive.overrides == {"options": {"minimum": 1}}
    assert olive.ruleset.newest() is None


def test_a_visitors_changes_travel_in_the_address_to_the_calculator(client, load_profile):
    load_profile("hong-kong")
    sent = {"rules": "hong-kong", "option": "minimum", "set-minimum": 0}
    address = client.post(QUESTIONS, sent, headers=HTMX)["HX-Replace-Url"]
    assert overrides_in(address) == {"options": {"minimum": 0}}
    assert client.post(QUESTIONS, sent).url == f"{address}#ask-minimum"
    query = address.partition("?")[2]
    assert f"/calculator/?{query}" in text_of(client.get(f"/house-rules/finish/?{query}"))
    calculator = text_of(client.get(f"/calculator/?{query}"))
    assert "What is the least that may win? 0" in calculator
    assert f"{QUESTIONS}?rules=hong-kong&overrides=" in calculator


@pytest.mark.parametrize(
    ("slug", "overrides", "why"),
    [
        ("bmja", '{"options": {"nuki_dora": true}}', "nuki_dora"),
        ("american", '{"added": [{"id": "house-x", "name": "X", "closed": 20}]}', "closed"),
        ("bmja", '{"rules": {"no-such-rule": {"name": "X"}}}', "Unknown rule"),
        ("bmja", '{"options": {"rule_values": 7}}', "do not fit"),
        ("bmja", '{"settings": {"seats": 3}}', "cannot change the table"),
        ("bmja", '{"options": {"lim', "cannot be read"),
        ("bmja", "[]", "cannot be read"),
    ],
)
def test_a_link_with_nonsense_says_why(client, load_profile, slug, overrides, why):
    load_profile(slug)
    assert why in text_of(client.get(QUESTIONS, {"rules": slug, "overrides": overrides}))


def test_a_visitor_can_begin_on_a_public_clubs_rules(client, club, ema):
    version = house_rules(club, ema, options={"red_fives": True})
    assert client.get(QUESTIONS, {"rules": version.public_name}).status_code == 404
    club.is_public = True
    club.save()
    assert "Thursday" in text_of(client.get(QUESTIONS, {"rules": version.public_name}))


def test_the_first_sample_is_an_everyday_hand():
    sample = Effect(unchanged("bmja")).sample
    assert "Going Mah-Jong" in [line.name for line in sample.after.score.lines]


@pytest.mark.parametrize("pattern", ["NNNN SSSS EEE WWW", "FFFFF 11111a 2222b"])
def test_the_sample_for_a_typed_card_is_a_hand_of_that_card(pattern):
    line = {"id": "ours-1", "section": "Ours", "pattern": pattern, "value": 30, "concealed": False}
    rules = replace(unchanged("american"), overrides={"card": {"name": "Ours", "lines": [line]}})
    sample = Effect(rules).sample
    assert (sample.after.score.value > 0, sample.after.why_not, sample.differs) == (True, "", False)
    sample = Effect(rules.with_option("scoring", "tournament")).sample
    assert (sample.after.why_not, sample.differs) == ("", True)
