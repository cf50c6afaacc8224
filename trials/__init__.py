"""Trials of a real server under faults. Each makes its own site, and talks only to that."""
