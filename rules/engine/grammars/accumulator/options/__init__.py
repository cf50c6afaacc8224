"""How tables differ: a set of options for each family."""
