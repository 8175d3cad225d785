"""Listen on a port, and serve."""

import os
import socket

import uvicorn

from app.http.access import is_loopback
from app.http.crew import Crew
from app.service import Service
from data.errors import JunbeopError


def listen(host: str, port: int, *, has_keys: bool) -> socket.socket:
    if not has_keys and not is_loopback(host):
        raise JunbeopError(
            f"Refusing to listen on {host or 'every address'} without API keys. Set "
            "JUNBEOP_API_KEYS=name:key, or leave out --host to serve this machine only."
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise JunbeopError(f"Cannot listen on {host}:{port}: {cause}. Try --port.") from None


def server_for(service: Service, crew: Crew | None = None) -> uvicorn.Server:
    from app.http.application import create_app  # a parent of workers never needs it

    config = uvicorn.Config(
        create_app(service, crew),
        log_config=None,
        # A URL can hold what a user typed. The audit log and the metrics say who asked what.
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        # Longer than most proxies' idle time, so that they never reuse a closing connection.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=30,
    )
    return uvicorn.Server(config)
