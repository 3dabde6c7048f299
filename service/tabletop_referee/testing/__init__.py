"""Runs case files through the HTTP API, as any client would."""
