from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.engine import RuleError
from rules.services.loading import BadFixture, fixtures_digest, load_shipped, stale_names


class Command(BaseCommand):
    help = "Load the shipped rulesets into the database. Part of setup, and safe to repeat."
    requires_system_checks = ()

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        digest = fixtures_digest()
        problems = []
        for name in stale_names(digest):
            try:
                load_shipped(name, digest=digest)
            except BadFixture as error:
                problems.append(str(error))
            except RuleError as error:
                problems.append(f"{error.field or name}: {error}")
            else:
                if verbosity:
                    self.stdout.write(f"Loaded {name}")
        if problems:
            raise CommandError("\n".join(problems))
