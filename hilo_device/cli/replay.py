"""Play game records through the rules, and print how each game stands.

FILE holds one record, or one a line as `hilo export` prints them. An illegal
record gets exit status 2, and a message with the turn or round and the cause.

  hilo replay game.json
  hilo export | hilo replay - --json
"""

import argparse
import json

from hilo_device.cli.game_commands import commands_of, plain_report
from hilo_device.records.fields import within
from hilo_device.records.reading import read_records
from hilo_device.records.replay import replay, result_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the records; - is standard input")
    parser.add_argument("--json", action="store_true", help="print each result as a line of JSON")


def run(args: argparse.Namespace) -> int:
    # Nothing is printed until every record has passed, so no script acts on half a file.
    results = []
    for place, record in read_records(args.file):
        with within(place):
            game = replay(record)
        if args.json:
            results.append(json.dumps(result_of(game)))
        elif game_text := commands_of(record["game"]).game_text:
            results.append(game_text(game))
        else:
            results.append(plain_report(record["game"], result_of(game)))
    print(*results, sep="\n" if args.json else "\n\n")
    return 0
