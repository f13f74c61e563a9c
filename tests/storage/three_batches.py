"""The process that test_failed_calls.py traces. It prints the fault of each batch as JSON."""

import json
import sys
from pathlib import Path

from tests.storage.sample import DICE, Store

STORED, BATCHES = DICE[:3], [DICE[3:5], DICE[5:8], DICE[8:]]

if __name__ == "__main__":
    store = Store(Path(sys.argv[1]))
    if not store.journal.play:  # a table that is offered no game starts one
        BATCHES[0] = STORED + BATCHES[0]
    for number, moves in enumerate(BATCHES, 1):
        print(json.dumps(store.save(*moves, batch=number), default=str), flush=True)
    store.close()
