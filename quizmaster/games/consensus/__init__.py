"""Consensus: players move by voting with the majority."""
