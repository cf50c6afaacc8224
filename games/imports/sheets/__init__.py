"""Reading score sheets in a club's own layout."""
