"""The game's side of the table: what pages are shown, and what their taps mean."""
