"""A real nginx in front of a test server. Basic authentication stands in for the firm's sign-in."""

import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.postgres import free_port
from tests.support.serving import wait_until

_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {
        listen 127.0.0.1:%(port)d;
        location / {
            auth_basic junbeop;
            auth_basic_user_file users;
            proxy_set_header Authorization "Bearer %(key)s";
            proxy_set_header X-User $remote_user;
            proxy_buffering off;
            proxy_pass %(upstream)s;
        }
    }
}
"""


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(upstream, key, users):
    """Yields its address. Each user's password is `pw`."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if program is None:
        pytest.skip("nginx is not installed")
    with tempfile.TemporaryDirectory(prefix="junbeop-nginx-") as name:
        folder, port = Path(name), free_port()
        values = {"port": port, "key": key, "upstream": str(upstream).rstrip("/")}
        (folder / "nginx.conf").write_text(_CONFIGURATION % values)
        (folder / "users").write_text("".join(f"{user}:{{PLAIN}}pw\n" for user in users), "utf-8")
        command = [program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as process:
            try:
                wait_until(lambda: _listens(port), 30)
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()
