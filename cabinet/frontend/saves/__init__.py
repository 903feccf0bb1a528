"""The only code that writes or deletes: games, preferences, caches and their migration."""
