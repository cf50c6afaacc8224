"""The production server, and the address at which people reach it."""

import multiprocessing
import os
import socket
import threading
from ipaddress import ip_address
from multiprocessing.process import BaseProcess

from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

# Reserved for documentation, so it stands for "somewhere beyond this machine" and is nobody's.
ELSEWHERE = ("192.0.2.1", 9)


def free_address(host: str, port: int) -> str:
    """The host's IP address. Raises OSError if its port is taken: granian would share it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as trial:
        return str(trial.getsockname()[0])


def reachable_address(address: str) -> str:
    """Turns "every interface" into the one that phones on the same network can reach."""
    listening = ip_address(address)
    if not listening.is_unspecified:
        return address
    return network_address() or ("127.0.0.1" if listening.version == 4 else "::1")


def network_address() -> str | None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as route:
        try:
            route.connect(ELSEWHERE)  # Sends nothing: it only asks the system for a route.
            return str(route.getsockname()[0])
        except OSError:
            pass
    try:  # A hotspot with no internet has no such route.
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        return None
    return next((address for address in addresses if not ip_address(address).is_loopback), None)


def run(address: str, port: int) -> None:
    Granian(
        f"{__name__}:start_application",
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=4,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=5,  # Else a phone's open connection could hold up Ctrl+C.
    ).serve()


def start_application() -> WSGIHandler:
    """Runs in the worker process that granian starts."""
    application = get_wsgi_application()
    from players import jobs  # On Windows and macOS, Django is only now set up in this process.

    jobs.start_worker()
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    return application


def _exit_with(parent: BaseProcess) -> None:
    """A worker that outlived a killed `serve` would keep the port from the next one."""
    parent.join()
    os._exit(1)
