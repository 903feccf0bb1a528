"""Puzzles: the daily one, rated ones and the player's own mistakes."""
