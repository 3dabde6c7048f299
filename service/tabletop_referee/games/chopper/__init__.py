"""Get to the Chopper!!!"""
