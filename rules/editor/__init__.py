"""How does your table play? House rules, asked for from the engine's metadata alone."""
