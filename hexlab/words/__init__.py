"""Vocabularies: the shipped lists, hint cards, and words from files and texts."""
