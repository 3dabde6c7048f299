"""The models of Get to the Chopper!!!"""
