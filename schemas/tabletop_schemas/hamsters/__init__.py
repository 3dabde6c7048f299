"""HamstersOnIce's models."""
