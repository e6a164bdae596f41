"""What every game shares: the game protocol, defenders, `Belief`, `View` and `Hack`."""
