"""Around play: attract mode, the start screen, lives and levels, and the scenes.

A step is a function that does one frame's work, and names the step that follows it and when.
Each module lists its steps in `STEPS`, so that a saved board can give its next one as a number.
"""
