"""The HTTP API: the only code that knows Flask."""
