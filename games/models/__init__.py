from games.models.deals import Deal, DealRevision, WaitingHand
from games.models.games import Game, Participant, Status, Visibility
from games.models.nights import Draw, DrawnSeat, DrawnTable, Night

__all__ = [
    "Deal",
    "DealRevision",
    "Draw",
    "DrawnSeat",
    "DrawnTable",
    "Game",
    "Night",
    "Participant",
    "Status",
    "Visibility",
    "WaitingHand",
]
