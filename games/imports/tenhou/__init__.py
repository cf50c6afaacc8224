"""Reading the logs of games played on Tenhou."""
