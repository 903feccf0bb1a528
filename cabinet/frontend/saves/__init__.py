"""The only code that writes or deletes. docs/internals/saving.md says how its parts fit."""
