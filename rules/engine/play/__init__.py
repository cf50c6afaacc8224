"""A game: entries are settled into results, and results are folded into its state."""
