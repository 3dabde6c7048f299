"""HamstersOnIce: secret programs, vector movement and lasers in a hex arena."""
