"""One invented East game in both formats. It ends in its second deal, with South bankrupt.

Deal 1 is drawn with only East ready, in riichi. In deal 2 East calls a pung of Red dragons and
wins on South's discard with big three dragons.
"""

import json

FINAL = (76_300, -24_300, 24_000, 24_000)

XML = """<mjloggm ver="2.3"><GO type="1"/>
<UN n0="%E6%A1%9C" n1="NoName" n2="NoName" n3="Di"/><TAIKYOKU oya="0"/>
<INIT seed="0,0,0,1,1,0" ten="250,250,250,250" oya="0"/>
<T5/><REACH who="0" step="1"/><D5/><REACH who="0" step="2"/>
<RYUUKYOKU ba="0,1" sc="240,30,250,-10,250,-10,250,-10" hai0="1"/>
<INIT seed="0,1,1,1,1,0" ten="270,240,240,240" oya="0"/>
<N who="0" m="50697"/><UN n3="Di"/>
<AGARI ba="1,1" hai="12,16,20,36,37,124,125,126,128,129,130" m="50697" machi="20"
 ten="40,48000,5" yakuman="39" doraHai="0" who="0" fromWho="1"
 sc="270,493,240,-483,240,0,240,0" owari="763,86.3,-243,-74.3,240,4.0,240,-16.0"/>
</mjloggm>"""

_IDLE = [[21] * 13, [], []]
_DRAW = [[0, 0, 0], [25000] * 4, [11], [], [21] * 13, [12], ["r60"], *_IDLE * 3]
_WIN = [
    [0, 1, 1], [27000, 24000, 24000, 24000], [11], [],
    [14, 51, 21, 21, 45, 45, 45, 46, 46, 46, 47, 47, 39], [41, "4747p47"], [60, 39],
    [21] * 13, [16], [60], *_IDLE * 2,
    ["和了", [49300, -48300, 0, 0], [0, 1, 0, "役満48000点", "大三元(役満)"]],
]  # fmt: skip
RECORD = {
    "ref": "2024050321gm-0001-0000-00000000",
    "name": ["桜", "NoName", "NoName", "Di"],
    "rule": {"disp": "般東喰赤", "aka": 1},
    "log": [[*_DRAW, ["流局", [3000, -1000, -1000, -1000]]], _WIN],
    "sc": [76300, 86.3, -24300, -74.3, 24000, 4, 24000, -16],
}
JSON = json.dumps(RECORD, ensure_ascii=False)
