"""Around play: attract mode, the start screen, lives and levels, and the scenes."""
