"""The data from which `designs` develops its schedules."""

from typing import NamedTuple


class BaseTables(NamedTuple):
    """A player is a number and a letter, or a fixed player `F`.

    A number has one digit for each modulus, and each session adds another number to all of them.
    """

    moduli: tuple[int, ...]
    tables: str
    # Whether each table is used three times, turning a → b → c and F0 → F1 → F2.
    turned: bool = True
    # Whether the first session also has the table `F0 0a 0b 0c`, where F0 does not turn.
    extra_table: bool = False


BASE_TABLES = {
    16: BaseTables((5,), "1a 4a 2b 3b", extra_table=True),
    24: BaseTables((7,), "F0 5a 4b 2c, 0a 1a 6c 3a"),
    # 28 players count in pairs of digits modulo 3; the pair (x, y) is written as 3x + y.
    28: BaseTables((3, 3), "3a 6a 2b 1b, 4a 8a 5b 7b", extra_table=True),
    36: BaseTables((11,), "F0 3a 5b 8c, 0a 1c 4c 10c, 2a 6b 7b 9a"),
    40: BaseTables((13,), "1a 12a 8b 5b, 2a 11a 3b 10b, 4a 9a 6b 7b", extra_table=True),
    48: BaseTables((15,), "F0 7a 5b 4c, 0a 12a 11c 6b, 1a 8a 10a 3b, 2a 14b 13b 9b"),
    52: BaseTables(
        (17,), "1a 16a 13b 4b, 3a 14a 5b 12b, 9a 8a 15b 2b, 10a 7a 11b 6b", extra_table=True
    ),
    56: BaseTables(
        (14,),
        "0a 8d 12c 13d, 0b 3a 4d 5d, 0c 2d 9a 12a, 0d 2c 5a 10d, 1a 1c 7a 7d, 1b 5b 7b 7c, "
        "1d 2b 3d 6c, 2a 6b 9c 12d, 3b 6d 8b 13c, 3c 5c 8c 13a, 4a 6a 11b 12b, 4b 8a 11c 11d, "
        "4c 9b 9d 10c, 10a 10b 11a 13b",
        turned=False,
    ),
    60: BaseTables(
        (19,), "F0 0a 1b 3c, 2a 6c 15c 17c, 4a 10c 11c 18a, 5a 8b 13c 14b, 7a 9c 12c 16c"
    ),
}

# Ten sessions for 32 players, one letter each: the known optimum of CSPLib's problem 10.
THIRTY_TWO = (
    "ABCD EFGH IJKL MNOP abcd efgh ijkl mnop",
    "AEIm BcgH DFKp dfkP aeiM bCGh jLNo JlnO",
    "Aflo Bhkm DGiN aFLO bHKM CeJP cEjp dgIn",
    "AciL BdjK bDJk FgoP fGOp aCIl EhMn eHmN",
    "AgKN BElP DHIo dhiO beLp Cfjm cFJM aGkn",
    "AhJp BFin cDmO bfIN eGKl CdMo EgkL aHjP",
    "AdeF BGJo aDEf chlN iKmP CHLn bgjO IkMp",
    "AbnP aBNp DglM ceko fHiJ CEKO FhIj dGLm",
    "AGjM BeIO DhLP agJm cfKn CFkN bEio dHlp",
    "AHkO BfLM Dejn bFlm cGIP Cgip dEJN ahKo",
)

# By number of tables: how far rows 1, 2 and 3 are shifted against row 0 in each session.
# Printed by `python -m games.events.seating.find_shifts`.
SEARCHED_SHIFTS = {
    18: (
        "0 7 3, 2 1 17, 3 5 13, 4 15 2, 5 2 6, 6 16 10, 8 9 4, "
        "9 3 14, 10 6 9, 11 11 11, 12 10 1, 13 0 15, 14 17 5"
    ),
    21: (
        "3 2 20, 5 20 18, 6 18 7, 7 8 1, 8 4 13, 9 14 9, 10 12 17, "
        "11 11 14, 12 19 2, 13 10 10, 15 13 3, 16 3 5, 17 0 15"
    ),
    22: (
        "3 2 18, 4 1 15, 5 14 21, 7 11 20, 8 9 7, 9 17 1, 10 4 6, "
        "11 13 14, 12 15 19, 13 3 3, 15 10 13, 19 12 5, 20 5 17"
    ),
    24: (
        "2 12 21, 5 23 19, 6 19 8, 8 4 2, 9 8 22, 10 5 6, 13 11 23, "
        "16 16 20, 17 14 0, 19 1 4, 20 22 17, 22 13 13, 23 0 7"
    ),
    30: (
        "3 2 21, 5 21 27, 6 27 13, 7 17 22, 8 4 5, 10 0 23, 11 22 20, "
        "13 16 3, 17 11 6, 21 5 17, 23 10 18, 24 25 8, 25 20 29"
    ),
    33: (
        "0 0 10, 2 32 32, 3 9 11, 11 16 13, 13 24 17, 14 26 9, 18 5 30, "
        "19 14 12, 21 7 1, 22 30 18, 23 22 28, 24 25 6, 29 13 2"
    ),
}
