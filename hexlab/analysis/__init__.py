"""Strategies, searches and races. Nothing here knows a particular game."""
