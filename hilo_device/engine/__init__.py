"""What every game is built on: moves, the play that applies them, and feats."""
