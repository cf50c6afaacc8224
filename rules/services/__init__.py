"""Every change to the rule database."""
