"""The table: it takes commands and gives views. It has no screens or buttons, and does no I/O."""
