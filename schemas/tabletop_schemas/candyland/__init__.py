"""Candy Land's models."""
