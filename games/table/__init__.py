"""The table page: the board, and the entry of the next deal. See docs/table.md."""
