import re
import subprocess
import sys

import psutil

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


class Voila:
    """`sarkad serve`, on a free port."""

    def __init__(self, *arguments, cull_after=None):
        self.arguments, self.port = arguments, 0
        self.program = ["-m", "sarkad_book"]
        if cull_after is not None:
            patch = f"from sarkad_book import cli, server; server.CULL_AFTER_SECONDS = {cull_after}"
            self.program = ["-c", f"{patch}; cli.main()"]

    def __enter__(self):
        command = [sys.executable, *self.program, "serve", "--no-browser"]
        command += ["--port", str(self.port), *map(str, self.arguments)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        self.url, port = re.search(r"(http://\S+:(\d+))/", self.process.stdout.readline()).groups()
        self.port = int(port)
        return self

    def __exit__(self, *_error):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children():
            try:
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
            except psutil.Error:
                continue
        return found
