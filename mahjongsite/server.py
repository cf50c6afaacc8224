"""The production server, and the address at which people reach it."""

import gc
import multiprocessing
import os
import socket
import sys
import threading
from importlib import import_module
from ipaddress import ip_address
from multiprocessing.process import BaseProcess

import ifaddr
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels


def free_address(host: str, port: int) -> str:
    """The host's IP address. Raises OSError if its port is taken: granian would share it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as trial:
        return str(trial.getsockname()[0])


def reachable_addresses(address: str) -> list[str]:
    """Turns "every interface" into those that phones might reach, the likeliest first."""
    listening = ip_address(address)
    if not listening.is_unspecified:
        return [address]
    own = (
        ip_address(str(ip.ip)) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4
    )
    usable = [str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)]
    # Routers and hotspots mostly hand out 192.168; the other ranges are as often a VPN's.
    usable.sort(key=lambda ip: not ip.startswith("192.168."))
    return usable or ["127.0.0.1" if listening.version == 4 else "::1"]


def run(address: str, port: int) -> None:
    gc.freeze()  # Or a forked worker's first collection would copy every page that it shares.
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

    # A poll takes a millisecond. It should not wait for five, several times over, while a form is
    # drawn, nor for a collection that walks through all that was imported.
    sys.setswitchinterval(0.0005)
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    jobs.start_worker()
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    return application


def _exit_with(parent: BaseProcess) -> None:
    """A worker that outlived a killed `serve` would keep the port from the next one."""
    parent.join()
    os._exit(1)
