"""One package for each way of deriving a score. None imports another."""
