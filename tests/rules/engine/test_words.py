import json
from fractions import Fraction

from rules.engine.words import Message, say


def test_a_message_is_stored_whatever_its_parameters_are():
    inner = say("{count} tiles", count=13)
    message = Message("odd", "{a}; {b}; {c}", {"a": inner, "b": (inner, 2), "c": Fraction(1, 3)})
    stored = json.loads(json.dumps(message.to_json()))
    assert stored["params"] == {"a": "13 tiles", "b": ["13 tiles", 2], "c": "1/3"}
    assert str(Message.from_json(stored)) == "13 tiles; 13 tiles, 2; 1/3"
