from games.events.services.events import hide_standings
from players.access import HOST
from tests.games.events.support import event_of, opened_as, play_out, seated

PLAYERS = ["P01,,,Reds", "P02,,,Reds", "P03,,,Blues", "P04"]


def test_an_event_can_be_read_but_not_its_drafts_nor_its_hidden_results(client, club):
    event = event_of(club, "mcr", PLAYERS, is_public=True)
    play_out(opened_as(event, "P01 P02 P03 P04"), (20, 20, 20, -60))
    seated(event)

    def get(path=""):
        return client.get(f"/api/v1/events/{event.public_id}/{path}").json()

    assert client.get("/api/v1/events/").json() == {"results": [], "next": None}
    assert (get()["profile"], get()["seed"]) == ("mcr@1", "spring")
    assert [entry["name"] for entry in get("entries/")["results"]] == ["P01", "P02", "P03", "P04"]
    assert get("sessions/")["results"] == [{"number": 1, "stage": 0, "phase": "approved"}]
    assert get("sessions/2/")["error"]["code"] == "not-found"
    east = get("sessions/1/")["tables"][0]["seats"][0]
    assert (east["wind"], east["name"]) == ("east", "P01")
    assert east["score"] == {"result": 2.333, "points": 20, "place": 1}
    assert [row["place"] for row in get("standings/")["results"]] == [1, 1, 1, 4]
    reds = get("standings/?of=team")["results"][0]
    assert (reds["name"], reds["exact_total"], len(reds["entries"])) == ("Reds", "14/3", 2)
    assert get("standings/?of=shoes")["error"]["code"] == "unknown-ranking"

    hide_standings(actor=HOST, event=event)
    assert get("standings/")["error"]["code"] == "standings-hidden"
    assert get("sessions/1/")["tables"][0]["seats"][0]["score"] is None
