"""Lessons: short scripts on boards of their own, to be watched and played."""
