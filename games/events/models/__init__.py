from games.events.models.choices import (
    Attendance,
    AtTime,
    EntryStatus,
    Method,
    Phase,
    SeatingRule,
    Surplus,
    TieBreak,
    Timing,
)
from games.events.models.events import Cut, Entry, Event
from games.events.models.sessions import Penalty, Seat, Session, Table

__all__ = [
    "AtTime",
    "Attendance",
    "Cut",
    "Entry",
    "EntryStatus",
    "Event",
    "Method",
    "Penalty",
    "Phase",
    "Seat",
    "SeatingRule",
    "Session",
    "Surplus",
    "Table",
    "TieBreak",
    "Timing",
]
