"""Pictures and sounds from a board, without Pyxel."""
