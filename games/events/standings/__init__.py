"""From a table's figures to the order of an event. No models, and every figure is exact."""

from games.events.standings.ranking import Record, Row, Stage, rank_labels, rank_players
from games.events.standings.scoring import Chair, Role, Score, Scoring

__all__ = [
    "Chair",
    "Record",
    "Role",
    "Row",
    "Score",
    "Scoring",
    "Stage",
    "rank_labels",
    "rank_players",
]
