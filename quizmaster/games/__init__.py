"""The rules, as (state, move) -> state. No I/O."""
