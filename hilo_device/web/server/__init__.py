"""The web server for phones, a process of its own. It knows no rules, and stores nothing."""
