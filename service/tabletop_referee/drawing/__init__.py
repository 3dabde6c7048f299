"""The toolkit that every game's picture is drawn with. It names no game."""
