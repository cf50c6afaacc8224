import sys
from contextlib import suppress
from io import StringIO
from ipaddress import ip_address
from multiprocessing import Process
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError, CommandParser, execute_from_command_line

from mahjongsite import database, server
from mahjongsite.management.base import HostCommand
from players import first_run


def set_up_apart(verbosity: int) -> None:
    """In a process of its own, which gives back the memory that a new site's set-up takes."""
    arguments = ["mahjongsite", "setup", "--static", f"--verbosity={verbosity}"]
    setup = Process(target=execute_from_command_line, args=(arguments,))
    setup.start()
    setup.join()
    if setup.exitcode:
        sys.exit(1)  # It has said why.


class Command(HostCommand):
    help = "Set the site up, then serve it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="127.0.0.1 (the default) serves this computer only; 0.0.0.0, its network too.",
        )
        parser.add_argument("--port", type=int, default=8000, help="8000 by default.")

    def handle(self, *args: Any, host: str, port: int, verbosity: int, **options: Any) -> None:
        if not 1 <= port <= 65535:
            raise CommandError("--port must be between 1 and 65535.")
        try:
            address = server.free_address(host, port)
        except OSError as error:
            raise CommandError(
                f"Cannot serve on {host}, port {port}: {error.strerror}. "
                "Choose another with --host or --port."
            ) from error

        set_up_apart(verbosity)
        self.announce(address, port)
        database.disconnect()
        server.run(address, port)

    def announce(self, address: str, port: int) -> None:
        best, *others = server.reachable_addresses(address)
        host = f"[{best}]" if ":" in best else best
        url = settings.SITE_URL or f"http://{host}:{port}"
        self.stdout.write(self.style.SUCCESS(f"\nMahjongsite is at {url}/"))
        if settings.SITE_URL:
            self.stdout.write(f"It listens on {host}:{port}.")
        elif ip_address(best).is_loopback:
            self.stdout.write("Only this computer can reach it. For phones, use --host 0.0.0.0.")
        else:
            self.show_qr_code(f"{url}/")
            for other in others:
                self.stdout.write(f"On another of this computer's networks: http://{other}:{port}/")
        if path := first_run.link_path():
            self.stdout.write(f"\nCreate the site's administrator with this link:\n{url}{path}")
        self.stdout.write("\nPress Ctrl+C to stop.")
        self.stdout.flush()

    def show_qr_code(self, url: str) -> None:
        drawing = StringIO()
        segno.make_qr(url).terminal(out=drawing, compact=True)
        with suppress(UnicodeEncodeError):  # Not every console can draw blocks.
            self.stdout.write(f"Phones on this network can scan:\n{drawing.getvalue()}")
