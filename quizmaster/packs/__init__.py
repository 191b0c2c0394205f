"""Packs of films, cards and opinion questions: their schema, loading, checking and importing."""
