"""Xenohunters in the players' words."""

from .labels import describe
from .manual import TOPICS, guide

__all__ = ["TOPICS", "describe", "guide"]
