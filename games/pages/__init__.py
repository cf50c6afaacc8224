"""A game's pages before and after its table: starting, managing, correcting, the score sheet."""
