"""Provably fair sessions: the only code that knows Redis."""
