"""Xenohunters: four hunters against the Alien and its Spawn, with hidden movement."""
