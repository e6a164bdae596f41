"""Firewall Duel: two words behind twelve doors."""
