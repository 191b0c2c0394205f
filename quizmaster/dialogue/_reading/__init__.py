"""The parser's readers: one for each kind of thing that may be said."""
