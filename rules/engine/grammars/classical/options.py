"""How classical tables differ: one set for British and Western rules, one for the Chinese."""

from collections.abc import Mapping
from typing import Any

from ...controls import Choice, Flag, Number
from ...options import Lens, Option, Setting, common, option_set
from ...patterns.parts import ALL_NUMBERS
from ...words import _
from .lenses import BouquetDoubles, EachRule, GroupField
from .settlement import CANNON, PENALTY_AMOUNT
from .spec import MOST_POINTS

_WITH_FLOWERS = {"flowers": True}
_SCORED_HANDS = {
    "all": _("Everyone's"),
    "winner_and_fishing": _("The winner's, and those one tile short"),
    "winner_only": _("Only the winner's"),
}


def _lens(key: str, lens: Lens | str) -> Lens:
    """`lens` may be the part of the profile that has a setting of the option's own name."""
    return Setting(f"{lens}.{key}") if isinstance(lens, str) else lens


def _flag(key: str, lens: Lens | str, label: str, help_text: str, **traits: Any) -> Option:
    return Option(key, label, Flag(), _lens(key, lens), help_text, **traits)


def _choice(
    key: str, lens: Lens | str, label: str, labels: Mapping[Any, str], help_text: str, **traits: Any
) -> Option:
    return Option(key, label, Choice(labels), _lens(key, lens), help_text, **traits)


def _number(
    key: str, lens: Lens | str, label: str, least: int, most: int, help_text: str, **traits: Any
) -> Option:
    usual = tuple(range(least, most + 1)) if most <= 4 else ()
    return Option(
        key, label, Number(least, most, usual=usual), _lens(key, lens), help_text, **traits
    )


def _scored_hands(*choices: str) -> Option:
    return _choice(
        "scored_hands",
        "config",
        _("Whose hands are scored?"),
        {choice: _SCORED_HANDS[choice] for choice in choices},
        _("The others count as nothing when the losers settle."),
        basic=True,
    )


def _minimum(*, basic: bool) -> Option:
    help_text = _("In doubles. Limit hands and special hands need none.")
    control = Number(0, 3, usual=(0, 1, 2, 3))
    return common.minimum(control, Setting("config.minimum"), help_text, basic=basic)


def _east_doubles(*, basic: bool) -> Option:
    return _flag(
        "east_doubles",
        "settlement",
        _("Does East pay and receive double?"),
        _("The payment doubles after the limit has capped the hand."),
        basic=basic,
    )


def _bouquet_doubles(least: int) -> Option:
    return _number(
        "bouquet_doubles",
        BouquetDoubles(),
        _("How many doubles do all four flowers, or all four seasons, earn?"),
        least,
        4,
        _("The double for the player's own tile among them is included."),
        requires=_WITH_FLOWERS,
    )


_LIMIT = common.limit(
    Number(10, step=10, usual=(500, 1000, 1500, 2000)),
    Setting("config.limit"),
    _("No counted hand is worth more. Special hands rise and fall with it."),
)
_LOOSE_TILE_SELF_DRAW = _flag(
    "loose_tile_self_draw",
    EachRule("unless", "self-draw", cases={True: [], False: ["replacement-tile"]}),
    _("Does a loose tile earn the points for winning from the wall?"),
    _("It earns its double either way, where the rules give one."),
    evidence=("replacement_tile",),
)
_LIABILITY_AND_PENALTY = (
    common.liabilities({CANNON: _("Letting off a cannon")}),
    common.false_win_penalty(PENALTY_AMOUNT, Setting("rules.false-win.penalty.amount")),
    common.rule_values(),
)

option_set(
    "classical-british",
    _LIMIT,
    _number(
        "max_chows",
        "config",
        _("How many chows may an ordinary hand have?"),
        0,
        4,
        _("Concealed chows count too."),
        basic=True,
    ),
    common.flowers(),
    common.rounds(4),
    common.starting_points(),
    _flag(
        "goulash_after_draw",
        "progression",
        _("Is the deal after a draw a Goulash?"),
        _("Players swap tiles, four tiles are wild, and chows are not allowed."),
        basic=True,
        evidence=("goulash",),
    ),
    _scored_hands(*_SCORED_HANDS),
    _flag(
        "fishing_scores",
        EachRule("enabled", "fishing"),
        _("Does a loser score for being one tile short of a special hand?"),
        _("Known as fishing. It is worth two fifths of the hand."),
        basic=True,
    ),
    _flag(
        "one_suit_only",
        "config",
        _("Must an ordinary hand keep to one suit?"),
        _("Winds and dragons may join it."),
        basic=True,
    ),
    _east_doubles(basic=False),
    _minimum(basic=False),
    _LOOSE_TILE_SELF_DRAW,
    _choice(
        "concealed_hand_needs",
        EachRule(
            "also",
            "concealed-hand",
            cases={
                "honour_tile": ["self-draw", "suit-and-honour-tiles"],
                "honour_set": ["self-draw", "suit-and-honour-sets"],
                "nothing": ["self-draw"],
            },
        ),
        _("What must a concealed hand hold to earn its double?"),
        {
            "honour_tile": _("Suit tiles and honours"),
            "honour_set": _("A set of suit tiles and a set of honours"),
            "nothing": _("Anything"),
        },
        _("It must be self-drawn in any case."),
    ),
    _flag(
        "original_call_win_double",
        EachRule("enabled", "original-call-win"),
        _("Does winning on an original call earn a second double?"),
        _("The call itself earns one, win or lose."),
        evidence=("original_call",),
    ),
    _bouquet_doubles(2),
    _choice(
        "undeclared_kong",
        "config",
        _("What are a loser's four alike, if they were never declared?"),
        {"kong": _("A concealed kong"), "pung": _("A concealed pung")},
        _("A kong is worth four times as much."),
    ),
    _choice(
        "special_hand_flowers",
        "config",
        _("Do flowers and seasons add to a special hand?"),
        {
            "capped": _("Yes, up to the limit"),
            "above_limit": _("Yes, even above the limit"),
            "none": _("No"),
        },
        _("Their doubles multiply only their own points."),
        requires=_WITH_FLOWERS,
    ),
    _choice(
        "buried_treasure_claim",
        EachRule(
            "exposure", "buried-treasure", cases={"any": "closed", "pair": "pair", "none": "wall"}
        ),
        _("What may a claimed tile finish in Buried Treasure?"),
        {"any": _("A pung or the pair"), "pair": _("Only the pair"), "none": _("Nothing")},
        _("All its other tiles come from the wall."),
    ),
    _choice(
        "gates_extra_tile",
        GroupField(
            "gates-of-heaven", "single", "numbers", {"minor": "2345678", "any": ALL_NUMBERS}
        ),
        _("Which tile may be the extra one in the Gates of Heaven?"),
        {"minor": _("2 to 8"), "any": _("Any of the suit")},
        _("It is the fourteenth, beside 1112345678999."),
    ),
    _choice(
        "knitting_suits",
        GroupField("knitting", "knitted-pair", "suit", {"any": "any", "two": "ab"}),
        _("Which suits may Knitting use?"),
        {"any": _("Any two for each pair"), "two": _("The same two throughout")},
        _("Each of its pairs is one number in two suits."),
    ),
    _flag(
        "halve_exposed_calculated",
        EachRule(
            "exposure",
            "ordinary-mahjong",
            "western-purity",
            "all-honour-hand",
            cases={True: "half", False: "full"},
        ),
        _("Is a counted hand halved if it has an exposed set?"),
        _("It is halved before the limit caps it."),
    ),
    _choice(
        "payment_rounding",
        "settlement",
        _("Are payments rounded?"),
        {1: _("No"), 10: _("To the nearest 10"), 100: _("To the nearest 100")},
        _("Exactly half goes down."),
    ),
    *_LIABILITY_AND_PENALTY,
    grammar="classical",
    families=("classical",),
    source=_("The British Mah-Jong Association's rules, and the books and clubs that vary them"),
)

option_set(
    "classical-chinese",
    _LIMIT,
    _flag(
        "no_limit",
        "config",
        _("Do you play without a limit?"),
        _("A limit hand is then worth the limit or its count, whichever is more."),
        basic=True,
    ),
    _choice(
        "mahjong_points",
        EachRule("points", "mahjong"),
        _("How many points does going out earn?"),
        {10: "10", 20: "20"},
        _("The oldest rules give 10, and most tables now give 20."),
        basic=True,
    ),
    common.flowers(),
    common.seven_pairs(),
    _scored_hands("all", "winner_only"),
    _east_doubles(basic=True),
    common.dealer_keeps_on_win(basic=True),
    common.dealer_keeps_on_draw(basic=True),
    common.rounds(16),
    common.starting_points(),
    _minimum(basic=True),
    _flag(
        "clean_hand_waives_minimum",
        "config",
        _("May a hand of one suit win without the minimum?"),
        _("With or without honours."),
    ),
    common.discarder_pays_double(),
    common.self_draw_pays_double(),
    _choice(
        "value_rounding",
        "config",
        _("Are counted values rounded?"),
        {1: _("No"), 10: _("To the nearest 10")},
        _("Losers' values too, and before the limit caps them."),
    ),
    _number(
        "own_flower_doubles",
        EachRule("doubles", "own-flower", "own-season"),
        _("How many doubles does the own flower, or the own season, earn?"),
        0,
        1,
        _("Each counts by itself."),
        requires=_WITH_FLOWERS,
    ),
    _number(
        "own_flower_and_season_doubles",
        EachRule("doubles", "own-flower-and-season"),
        _("How many doubles do the own flower and season earn together?"),
        0,
        1,
        _("This adds to what each earns by itself."),
        requires=_WITH_FLOWERS,
    ),
    _bouquet_doubles(0),
    _choice(
        "flower_replacement",
        "config",
        _("Where does the replacement for a flower or season come from?"),
        {"live_wall": _("The live wall"), "loose": _("The loose tiles")},
        _("Winning on a loose tile earns a double."),
        requires=_WITH_FLOWERS,
        evidence=("replacement_tile",),
    ),
    _LOOSE_TILE_SELF_DRAW,
    _number(
        "concealed_doubles",
        EachRule("doubles", "concealed-hand"),
        _("How many doubles does a concealed, self-drawn hand earn?"),
        0,
        3,
        _("A concealed kong does not spoil it."),
    ),
    _number(
        "semi_concealed_doubles",
        EachRule("doubles", "semi-concealed-hand"),
        _("How many doubles does a concealed hand earn if won on a discard?"),
        0,
        1,
        _("Only its winning tile was claimed."),
    ),
    _flag(
        "losers_purity",
        EachRule(
            "winner_only",
            "semi-concealed-hand",
            "half-flush",
            "very-clean",
            "full-flush",
            "all-majors",
            "all-honours",
            "all-terminals",
            cases={True: False, False: True},
        ),
        _("Do losers earn the doubles for one suit, or for major tiles only?"),
        _("All thirteen tiles must fit."),
        requires={"scored_hands": "all"},
    ),
    _number(
        "seven_pairs_points",
        EachRule("points", "seven-pairs"),
        _("How many points do seven pairs earn?"),
        0,
        MOST_POINTS,
        _("They add to those for going out."),
        requires={"seven_pairs": True},
    ),
    _flag(
        "moon_on_discard",
        EachRule(
            "also", "plucking-the-moon", cases={True: ["last-tile"], False: ["last-wall-tile"]}
        ),
        _("May the Moon be caught on the last discard?"),
        _("Otherwise the one of dots must be the wall's last tile."),
        evidence=("last_tile",),
    ),
    _flag(
        "concealed_points_on_self_draw",
        EachRule("unless", "concealed-hand-points", cases={True: [], False: ["self-draw"]}),
        _("Does a concealed hand keep its points when it also earns the double?"),
        _("The double is for drawing the winning tile too."),
    ),
    _flag(
        "open_kong_counts_concealed",
        EachRule("params.open_kongs", "three-concealed-pungs", "four-concealed-pungs"),
        _("Does an exposed kong count as a concealed pung?"),
        _("It matters for three or four concealed pungs."),
    ),
    _flag(
        "round_wind_scores",
        EachRule("enabled", "round-wind-set", "round-wind-pair"),
        _("Does the prevailing wind score?"),
        _("Its set earns a double, and its pair points."),
        evidence=("round_wind",),
    ),
    *_LIABILITY_AND_PENALTY,
    grammar="classical",
    families=("classical",),
    source=_("The rules of xmj, after Millington, and their European and Dutch relatives"),
)
