"""The cabinet's own logic, without Pyxel: the game in hand, saved games, scores and screens."""
