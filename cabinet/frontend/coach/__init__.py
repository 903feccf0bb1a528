"""The pattern coach: it follows a player, and names the turn that loses the pattern."""
