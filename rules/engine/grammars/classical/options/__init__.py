"""How classical tables differ: one set for British and Western rules, one for the Chinese."""
