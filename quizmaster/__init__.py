"""An offline, spoken host for two movie party games."""
