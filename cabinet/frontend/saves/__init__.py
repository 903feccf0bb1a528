"""The only code that writes or deletes: games, preferences and their migration."""
