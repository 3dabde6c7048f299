"""Tabletop Referee. These modules are internal: programs use the HTTP API or the `referee` command."""
