"""The game in hand: its timeline, practice, credits, and whether it counts. No storage."""
