"""Benchmarks and rigs, for those who work on Quizmaster."""
