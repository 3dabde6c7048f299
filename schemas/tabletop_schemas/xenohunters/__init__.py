"""Xenohunters' models."""
