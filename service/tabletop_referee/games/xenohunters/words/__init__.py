"""Xenohunters in the players' words."""

from tabletop_referee.games.xenohunters.words.labels import describe
from tabletop_referee.games.xenohunters.words.manual import TOPICS, guide

__all__ = ["TOPICS", "describe", "guide"]
