"""A small module a command; the only place that wires things up."""
