"""JupyterHub for a gamebook class, on one Linux server. See docs/teaching.md."""

import sys

c = get_config()  # type: ignore[name-defined]  # noqa: F821 (JupyterHub supplies it)

# Loopback, for an HTTPS proxy or SSH tunnels in front. To serve the class
# directly, use "https://:443" and set c.JupyterHub.ssl_cert and ssl_key.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Members of this Unix group log in with their Unix passwords.
c.PAMAuthenticator.allowed_groups = {"gamebook"}

# This runs as the student. init adds what is missing and overwrites nothing.
# Kernels listen on sockets in a private folder: on TCP ports, students could read
# each other's output, and two kernels that start together could pick one port.
START = """
gamebook init --trust "$HOME/gamebook"
export JUPYTER_RUNTIME_DIR="$HOME/.run"
mkdir -p -m 700 "$JUPYTER_RUNTIME_DIR"
exec jupyterhub-singleuser --KernelManager.transport=ipc "$@"
"""
c.Spawner.cmd = ["/bin/sh", "-c", START, "sh"]
c.Spawner.environment = {
    "PATH": f"{sys.prefix}/bin:/usr/local/bin:/usr/bin:/bin",
    # For one notebook's values. A cell that takes more loses its own variables.
    "GAMEBOOK_MEMORY_MB": "1024",
    # For one student's built cells, on disk.
    "GAMEBOOK_CACHE_MB": "1024",
}
c.Spawner.notebook_dir = "~/gamebook"
c.Spawner.default_url = "/lab/tree/00-start-here.ipynb"
c.ConfigurableHTTPProxy.command = [
    f"{sys.prefix}/bin/node",
    f"{sys.prefix}/bin/configurable-http-proxy",
]

# A whole class logs in within the same minute.
c.Spawner.start_timeout = 300
c.Spawner.http_timeout = 300
