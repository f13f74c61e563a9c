"""The web server for phones, a process of its own. It knows no rules, and stores nothing.

To add a page, subclass `Guarded` and list it in main.py. It asks the table with
`room.link.ask(KIND)`. web/host.py lists the kinds, and those answers decide what each browser may
do.
"""
