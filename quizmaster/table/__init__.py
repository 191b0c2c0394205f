"""The web pages for a shared screen and phones. Knows no game."""
