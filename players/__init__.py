"""Accounts, clubs, roles and players, with the log of changes, jobs and throttles."""
