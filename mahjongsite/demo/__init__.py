"""A club of invented players, to look round in. Only its entries are made up: the engine scores."""
