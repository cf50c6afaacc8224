"""A club's games as lists: on its pages and in the API."""
