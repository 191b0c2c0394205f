"""Hosting Movie Mind."""
