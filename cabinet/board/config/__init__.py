"""What a board is powered on with: its settings, its maze and any changes to its rules."""
