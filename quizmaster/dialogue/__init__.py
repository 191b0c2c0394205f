"""What may be said now, what it meant, and what to reply. No I/O."""
