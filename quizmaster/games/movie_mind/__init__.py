"""Movie Mind: teams answer five questions in a minute, then all race for a bonus."""
