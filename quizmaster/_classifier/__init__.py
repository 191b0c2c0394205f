"""Guesses which request some words are: a logistic regression on their meaning and their words."""
