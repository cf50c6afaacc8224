"""The club night: who has come, the draw, and every table's score as it stands."""
