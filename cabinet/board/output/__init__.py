"""What the board shows, sounds and can explain."""
