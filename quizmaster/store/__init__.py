"""What is kept on disk: saved games, settings and the household's memory."""
