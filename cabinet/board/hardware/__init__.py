"""What the board is made of: geometry, screen memory, rotors, the clock, switches and coins."""
