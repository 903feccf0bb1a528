"""All that touches Pyxel."""
