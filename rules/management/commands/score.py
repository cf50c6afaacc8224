from rules.engine import score
from rules.management.lines import LineCommand


class Command(LineCommand):
    help = "Score hands: one JSON request a line on standard input, one JSON result a line out."
    answer = staticmethod(score)
