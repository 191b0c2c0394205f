"""Microphone, loudspeaker, echo, recognisers and voices. Knows no game."""
