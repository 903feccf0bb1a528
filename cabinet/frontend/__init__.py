"""The cabinet's own logic, without Pyxel: games, practice, what is saved, and the screens."""
