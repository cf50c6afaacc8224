"""From a hand's value to payments: one strategy for each way of paying."""
