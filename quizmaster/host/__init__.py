"""The one loop: its queue, its clock, and what it prints."""
