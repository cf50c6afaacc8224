"""Every change to a game. Each function checks the right, and logs what it did."""
