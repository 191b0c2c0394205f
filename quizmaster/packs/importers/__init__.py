"""Makes packs from spreadsheets, film lists and Open Trivia DB downloads."""
