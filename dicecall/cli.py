"""`dicecall roll`, `odds`, `serve` and `build`."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from . import rules
from .errors import CommandError
from .relayed import default_relays, relay_addresses


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(message)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="dicecall", description="Dice for Foglands and Pathways to Adventure.")
    commands = parser.add_subparsers(dest="command", required=True)
    kinds = "\n".join(f"  {kind}: {', '.join(fields)}" for kind, fields in rules.kinds().items())
    for name, summary in (("roll", "roll the dice"), ("odds", "show exact odds")):
        command = commands.add_parser(
            name,
            help=summary,
            epilog=f"kinds and their fields:\n{kinds}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.add_argument("kind")
        command.add_argument("fields", nargs="*", default=[], metavar="field=value")
        command.add_argument("--json", action="store_true", help="print JSON")
        if name == "roll":
            command.add_argument("--faces", help="real dice, in order, such as 9,5")
    serve = commands.add_parser("serve", help="serve the page from this machine")
    serve.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes a free one")
    serve.add_argument("--lan", action="store_true", help="let phones on this network open it")
    build = commands.add_parser("build", help="write the static site")
    build.add_argument("--out", type=Path, required=True, metavar="DIR")
    for command, otherwise in ((serve, "this server itself"), (build, "three public ones")):
        summary = f"an ntfy server for live tables, up to three times; default {otherwise}"
        relays = command.add_mutually_exclusive_group()
        relays.add_argument("--relay", action="append", default=[], metavar="URL", help=summary)
        relays.add_argument("--no-relay", action="store_true", help="tables go by link only")
    return parser


def _fields(pairs: Sequence[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise CommandError(f"{pair!r} is not field=value. Quote a value that has spaces.")
        if name in fields:
            raise CommandError(f"{name}: It is given twice.")
        fields[name] = value
    return fields


def _odds(kind: str, fields: dict[str, str]) -> rules.Odds:
    try:
        return rules.odds(kind, fields)
    except ModuleNotFoundError as error:
        problem = f"These odds need {error.name}. Install it: python3 -m pip install {error.name}"
        raise CommandError(problem) from None


def _relays(args: argparse.Namespace) -> list[str] | None:
    """None where the command line does not say."""
    return [] if args.no_relay else relay_addresses(args.relay) or None


def _run(argv: Sequence[str] | None) -> None:
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    if rest and ("fields" not in args or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if args.command == "serve":
        from .server import serve

        serve(args.port, args.lan, _relays(args))
    elif args.command == "build":
        from .site import write_site

        relays = _relays(args)
        write_site(args.out, default_relays() if relays is None else relays)
        print(f"The site is in {args.out}")
    else:
        fields = _fields([*args.fields, *rest])
        answer: rules.Result | rules.Odds
        if args.command == "roll":
            faces = None if args.faces is None else args.faces.replace(",", " ").split()
            answer = rules.roll(args.kind, fields, faces=faces)
        else:
            answer = _odds(args.kind, fields)
        print(json.dumps(answer.to_json()) if args.json else answer)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has a true minus
    try:
        _run(argv)
    except (CommandError, rules.RollError, OSError) as error:
        print("dicecall:", *str(error).split(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
