"""The pattern coach: it cues each key, follows the player, and names the turn that went wrong."""
