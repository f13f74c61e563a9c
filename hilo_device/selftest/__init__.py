"""The self-test: its checks, its questions, its scenes and its report.

To add a check, yield a `Check` from controls.py, panel.py, extras.py or computer.py, and call it in
runner.py. If a person must confirm it, add a question's type to checks.py and its scene to
questions.py.
"""
