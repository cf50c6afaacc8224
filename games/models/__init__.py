from games.models.deals import Deal, DealRevision, WaitingHand
from games.models.games import Game, Participant, Status, Visibility

__all__ = ["Deal", "DealRevision", "Game", "Participant", "Status", "Visibility", "WaitingHand"]
