import jsonschema
import pytest
from django.test import Client

from rules.api.views import A_GAME, A_HAND
from rules.engine import score, shipped_names, shipped_profile
from tests.rules.support import HAND, draft_of, house_rules, published, typed_card


@pytest.fixture(scope="module")
def openapi(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return Client().get("/api/v1/schema/").json()


def conforms(openapi, route, status, data):
    """Also fails on a field of an answer that the schema does not mention."""
    (operation,) = openapi["paths"][f"/api/v1/{route}"].values()
    body = operation["responses"][status] if status else operation["requestBody"]
    schema = body["content"]["application/json"]["schema"]
    closed = {"unevaluatedProperties": False} if status else {}
    whole = schema | closed | {"components": openapi["components"]}
    errors = jsonschema.Draft202012Validator(whole).iter_errors(data)
    assert [(error.json_path, error.message) for error in errors] == []
    return data


def post(client, route, data):
    return client.post(f"/api/v1/{route}", data, content_type="application/json")


def test_the_schemas_own_examples_work(client, load_profile, openapi):
    load_profile(A_HAND["profile"])
    for route, request in {"score/": A_HAND | {"id": "ignored"}, "replay/": A_GAME}.items():
        response = post(client, route, conforms(openapi, route, None, request))
        assert response.status_code == 200
        conforms(openapi, route, "200", response.json())
    assert post(client, "score/", A_HAND).json() == score(A_HAND).to_json()


@pytest.mark.parametrize("name", shipped_names())
@pytest.mark.sqlite_only
def test_the_schema_is_true_of_the_rules_examples(openapi, name):
    examples = [rule.example for rule in shipped_profile(name).rules if rule.example]
    for example in examples[::8]:
        request = conforms(openapi, "score/", None, {"profile": name, **example.to_json()})
        conforms(openapi, "score/", "200", score(request).to_json())


def test_an_impossible_request_is_a_400_with_a_code(client, ema, openapi):
    good = {"profile": "riichi-ema", **HAND}
    for code, request in {
        "unknown-profile": good | {"profile": "x\0"},
        "unknown-option": good | {"options": {"red_fife": True}},
        "too-many-copies": good | {"hand": "22222m234567s555p"},
        "missing-field": "",
        "bad-value": "null",
        "bad-json": "{",
    }.items():
        response = post(client, "score/", request)
        assert response.status_code == 400
        assert conforms(openapi, "score/", "400", response.json())["error"]["code"] == code


def test_profiles_are_listed_in_constant_queries(client, ema, openapi, django_assert_num_queries):
    published(draft_of(ema))
    with django_assert_num_queries(2):
        page = client.get("/api/v1/profiles/").json()
    (listed,) = conforms(openapi, "profiles/", "200", page)["results"]
    assert (listed["slug"], listed["version"]) == ("riichi-ema", "local-1")
    assert listed["fingerprint"] == ema.fingerprint


def test_a_profile_shows_its_options_rules_and_evidence_as_they_stand(
    client, ema, club, member, openapi
):
    options = {"red_fives": True, "ippatsu": False, "rule_values": {"tanyao": 2}}
    house_rules(club, ema, options=options)
    client.force_login(member)
    found = client.get("/api/v1/profiles/sparrows.thursday@1/").json()
    conforms(openapi, "profiles/{name}/", "200", found)
    options, rules, evidence = (
        {item["id"]: item for item in found[part]} for part in ("options", "rules", "evidence")
    )
    assert (found["version"], found["base"], found["status"]) == (1, "riichi-ema@1", "club")
    assert options["red_fives"]["value"] is True
    assert (rules["tanyao"]["worth"], rules["ippatsu"]["enabled"]) == ("2 han", False)
    assert "riichi" in evidence
    assert "ippatsu" not in evidence


@pytest.mark.sqlite_only
def test_every_shipped_profile_is_served(client, all_profiles, openapi):
    for slug in {version.grammar: slug for slug, version in all_profiles.items()}.values():
        conforms(openapi, "profiles/{name}/", "200", client.get(f"/api/v1/profiles/{slug}/").json())
    assert len(client.get("/api/v1/profiles/").json()["results"]) == len(all_profiles)
    assert client.get("/api/v1/profiles/nothing/").status_code == 404


def test_a_visitor_neither_reads_nor_scores_against_a_typed_card(client, club, load_profile):
    name = typed_card(club, load_profile("american")).public_name
    club.is_public = True
    club.save()
    assert client.get(f"/api/v1/profiles/{name}/").status_code == 403
    for route, request in {"score/": HAND, "replay/": A_GAME}.items():
        assert (
            post(client, route, request | {"profile": name}).json()["error"]["code"]
            == "private-card"
        )
