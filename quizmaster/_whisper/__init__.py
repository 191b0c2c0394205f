"""A second opinion on doubtful speech, from Whisper base. It only scores texts that it is given."""
