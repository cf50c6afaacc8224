import pytest

from rules.engine import shipped_names
from rules.reference.comparison import paired_rules
from rules.reference.entries import sections
from rules.reference.names import mentions
from tests.players.factories import ClubFactory, member_of
from tests.rules.calculator.support import house_rules, many_bonuses, queries_for, text_of


@pytest.mark.sqlite_only
@pytest.mark.parametrize("name", shipped_names())
def test_every_page_for_every_profile(client, load_profile, name):
    version = load_profile(name)
    page = client.get(version.get_absolute_url())
    entries = [entry for section in page.context["sections"] for entry in section.entries]
    assert len(entries) == len(version.profile.rules)
    assert all(f'id="rule-{entry.rule.id}"' in page.text for entry in entries)
    assert [entry.rule.id for entry in entries if entry.rule.example and not entry.example] == []
    assert all(topic.sentences for topic in page.context["outline"]())
    text = text_of(page)
    assert all(" ".join(line.split()) in text for line in (*version.sources, *version.open_points))

    entry = next(entry for entry in entries if entry.example)
    assert f"#rule-{entry.rule.id}" in client.get(entry.example.url).text
    assert entry.name in text_of(client.get(f"/rules/{name}/card/"))
    assert "Nothing differs" in text_of(
        client.get("/rules/compare/", {"left": name, "right": name})
    )
    for way in client.get("/calculator/", {"rules": name}).context["ways"]:
        assert "No hand yet" in client.get("/calculator/", {"rules": name, "way": way}).text


def test_a_rule_says_what_it_is_worth_and_what_it_excludes(client, ema):
    text = text_of(client.get("/rules/riichi-ema/", {"q": "DOUBLE  riíchi"}))
    assert "Double riichi 両立直 2 han, closed only" in text
    assert "It excludes: Riichi" in text
    assert "Pinfu" not in text


def test_the_index_finds_a_rule_in_any_ruleset(client, ema):
    assert "/rules/riichi-ema/#rule-pinfu" in client.get("/rules/", {"q": "平和"}).text
    assert "Nothing found" in client.get("/rules/", {"q": "\0zzz"}).text


def test_a_site_with_no_rulesets_says_what_to_do(client, db):
    for url in ("/rules/", "/calculator/"):
        assert "No rulesets yet" in client.get(url).text


@pytest.mark.parametrize("name", ["nope", "riichi-ema@9", "%00", "x" * 5000], ids=len)
def test_an_unknown_ruleset_is_not_found(client, ema, name):
    assert client.get(f"/rules/{name}/").status_code == 404
    assert "no such ruleset" in client.get("/rules/compare/", {"left": name}).text


def test_a_clubs_own_rules_are_on_its_page_and_its_card(client, ema):
    bonus = many_bonuses(1)[0] | {"name": "<Tea>", "description": "For the brewer."}
    version = house_rules(
        ClubFactory(is_public=True), ema, added=[bonus], options={"red_fives": True}
    )
    for page in ("", "card/?described"):
        response = client.get(version.get_absolute_url() + page)
        assert "<Tea>" not in response.text
        assert "red fives? yes (was: no)" in text_of(response)
        assert "<Tea> 1 han, closed only For the brewer." in text_of(response)


def test_an_example_that_house_rules_spoil_is_left_out(ema):
    version = house_rules(ClubFactory(), ema, options={"rule_values": {"pinfu": None}})
    found = {section.id: section.entries for section in sections(version, "平和")}
    assert [(entry.rule.id, entry.example) for entry in found["off"]] == [("pinfu", None)]


def test_side_by_side_holds_each_rule_once(ema, load_profile):
    sanma = load_profile("sanma")
    pairs = paired_rules(ema, sanma)
    for side, version in enumerate((ema, sanma)):
        listed = sorted(pair[side].rule.id for pair in pairs if pair[side])
        assert listed == sorted(rule.id for rule in version.runtime.scorer.bindings)
    assert ("pinfu", "pinfu") in [
        (left.rule.id, right.rule.id) for left, right in pairs if left and right
    ]


@pytest.mark.sqlite_only
def test_queries_do_not_grow_with_the_rules(client, ema):
    club = ClubFactory(is_public=True)
    few, many = (house_rules(club, ema, f"With {n}", added=many_bonuses(n)) for n in (1, 100))
    for page in ("/rules/{}/", "/rules/{}/card/", "/rules/compare/?left=riichi-ema&right={}"):
        counts = {queries_for(client, page.format(each.public_name)) for each in (few, many)}
        assert len(counts) == 1
    assert queries_for(client, "/rules/", {"q": "bonus"}) == 1


def test_a_typed_card_is_shown_only_to_members(client, load_profile):
    club, american = ClubFactory(is_public=True), load_profile("american")
    card = american.profile.config.card.to_json()
    card["lines"] = [line | {"section": "Secret section"} for line in card["lines"][:2]]
    name = house_rules(club, american, card=card).public_name
    pages = [f"/rules/{name}/", f"/rules/{name}/card/", f"/calculator/?rules={name}&way=value"]
    for page in (*pages, f"/rules/compare/?left={name}&right=american"):
        refusal = client.get(page).text
        assert "members can use its card" in refusal
        assert "Secret section" not in refusal
    client.force_login(member_of(club))
    assert all("Secret section" in client.get(page).text for page in pages)


def test_a_search_ignores_accents_but_not_the_voicing_of_kana():
    assert mentions("Eén ドラ", "een ﾄﾞﾗ")
    assert not mentions("トラ", "ドラ")


def test_a_rule_is_found_by_any_of_its_names(ema):
    names = {
        "tanyao": ["tanyao", "Tan Yao", "断么九", "all simples"],
        "iipeikou": ["iipeikō", "ipeiko"],
        "kokushi": ["kokushi musou", "十三幺"],
        "chun": ["yakuhai", "rode draak"],
    }
    for key, searches in names.items():
        for search in searches:
            found = [entry.rule.id for part in sections(ema, search) for entry in part.entries]
            assert key in found, search
            assert "pinfu" not in found


def test_the_page_opens_with_common_hands_and_the_card_has_pictures(client, ema):
    page = client.get("/rules/riichi-ema/")
    unfolded = page.text.partition('<details id="score">')[0]
    assert ('id="rule-tanyao"' in unfolded, 'id="rule-daisangen"' in unfolded) == (True, False)
    card = client.get("/rules/riichi-ema/card/")
    assert '<dd class="picture"><span class="hand' in card.text
    for response in (page, card):
        assert "2,000 500 / 1,000 3,900 1,000 / 2,000" in text_of(response)


def test_the_calculator_says_how_far_a_hand_is_from_ready(client, ema, load_profile):
    text = text_of(client.get("/calculator/", {"hand": "123m456p789s1235z"}))
    assert "Not ready Four sets and a pair 2 tiles from ready" in text
    assert "One tile short" not in text
    load_profile("american")
    page = client.get("/calculator/", {"rules": "american", "hand": "123m456p789s1235z"})
    assert [bool(one.tiles) for one in page.context["answer"].distances] == [True] * 3
