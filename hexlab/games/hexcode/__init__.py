"""HEX CODE."""
