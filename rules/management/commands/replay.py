from rules.engine import replay
from rules.management.lines import LineCommand


class Command(LineCommand):
    help = "Replay games, storing nothing: one JSON game a line in, one JSON result a line out."
    answer = staticmethod(replay)
