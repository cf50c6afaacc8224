from rules import engine
from tests.support import cannot_run

try:
    from tests.rules.engine.grammars.accumulator.oracle import compare
except ImportError:
    cannot_run("PyMahjongGB is not installed.")


def test_mcr_under_the_mil_preset_equals_pymahjonggb():
    differences, reached = compare(6000, seed=5)
    assert differences == []
    assert set(reached) == {rule.id for rule in engine.shipped("mcr").scorer.bindings}
