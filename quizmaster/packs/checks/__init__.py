"""Every rule for a pack that a program can check."""
