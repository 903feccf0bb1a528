"""A frame of play, and the state that it works on."""
