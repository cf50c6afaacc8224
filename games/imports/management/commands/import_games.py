"""Read score sheets and Tenhou logs."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _
from pydantic import ValidationError

from games.imports import limits, report
from games.imports.choices import Choices, DateOrder, Role
from games.imports.files import read_file
from games.imports.reading import Reading, UnreadableFileError
from rules.engine import RuleError, shipped


class Command(BaseCommand):
    help = "Imports games from score sheets (CSV, TSV, xlsx) and Tenhou logs (XML, JSON)."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", metavar="FILE")
        add("--club", metavar="SLUG", help="the club that the games belong to")
        add("--profile", metavar="SLUG", help="the ruleset that a sheet's games were played by")
        add("--dry-run", action="store_true", help="show what would be imported; store nothing")
        add("--json", action="store_true", help="print one line of JSON for each file")
        add = parser.add_argument_group(
            "answers, where a sheet is ambiguous or misread"
        ).add_argument
        add("--date-order", choices=DateOrder.values, help="the order of day, month and year")
        add("--year", type=int, help="the year of dates that are written without one")
        add("--decimal-mark", choices=[".", ","], metavar="MARK", help="a point or a comma")
        add("--encoding", help="such as cp1252, cp932 or gb18030")
        add("--separator", metavar="CHARACTER", help="what stands between cells, or 'tab'")
        add("--sheet", default="", metavar="NAME", help="the worksheet that the next three are for")
        add("--header-line", type=int, metavar="LINE", help="the header's line; 0 for none")
        add("--columns", metavar="ROLE,…", help=f"from the left: {', '.join(Role.values)}")
        add(
            "--accept",
            type=int,
            action="append",
            default=[],
            metavar="LINE",
            help="import a doubtful row as it stands; may be repeated",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["dry_run"]:
            raise CommandError(_("This command only previews an import. Add --dry-run."))
        choices = _choices(options)
        try:
            if options["profile"]:
                shipped(options["profile"].strip().lower())
        except RuleError as error:
            raise CommandError(error.message.render(_)) from None
        refused = 0
        for name in options["files"]:
            try:
                reading = self._read(name, choices, options["profile"])
            except UnreadableFileError as error:
                refused += 1
                self.stderr.write(f"{name}: {error.message}")
                if options["json"]:
                    self.stdout.write(json.dumps(report.refusal_as_json(name, error)))
                continue
            if options["json"]:
                self.stdout.write(json.dumps(report.as_json(name, reading)))
            else:
                self._print(report.as_text(name, reading))
        if refused:
            counts = {"refused": refused, "files": len(options["files"])}
            raise CommandError(_("Files not read: %(refused)d of %(files)d.") % counts)

    def _read(self, name: str, choices: Choices, profile: str | None) -> Reading:
        try:
            with Path(name).open("rb") as file:
                data = file.read(limits.MAX_FILE_BYTES + 1)
        except OSError as error:
            message = _("The file cannot be opened: %(reason)s.") % {"reason": error.strerror}
            raise UnreadableFileError("cannot_open", message) from None
        reading = read_file(
            data, name=Path(name).name, choices=choices, profile=profile, find_profile=shipped
        )
        report.require_answers(reading)
        return reading

    def _print(self, text: str) -> None:
        """A console that lacks a name's letters shows escapes in their place."""
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))


def _choices(options: dict[str, Any]) -> Choices:
    sheet = {"header_line": options["header_line"], "accepted_lines": options["accept"]}
    if options["columns"]:
        sheet["columns"] = [
            {"role": role.strip() or "ignored"} for role in options["columns"].split(",")
        ]
    separator = "\t" if options["separator"] in ("tab", r"\t") else options["separator"]
    given = {name: options[name] for name in ("date_order", "year", "decimal_mark", "encoding")}
    sheets = {options["sheet"]: sheet}
    try:
        return Choices.model_validate(given | {"separator": separator, "sheets": sheets})
    except ValidationError as error:
        faults = (f"{fault['input']!r}: {fault['msg']}" for fault in error.errors())
        raise CommandError("; ".join(faults)) from None
