"""Hi-Lo Table: bar games on a Raspberry Pi. docs/library.md lists the public names."""

__version__ = "1.2.0"
