"""Hosting Consensus."""
