"""A kernel client that does not miss a reply.

For an `Output` widget, nbclient writes to the shell socket while it waits on it. ZeroMQ may then
never wake the waiter, and the cell hangs although its reply has come.
"""

import math
import time
from queue import Empty
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type

LOOK_EVERY_SECONDS = 0.2


class Channel(AsyncZMQSocketChannel):
    async def get_msg(self, timeout: float | None = None) -> dict[str, Any]:  # type: ignore[override]
        end = time.monotonic() + (math.inf if timeout is None else timeout)
        while True:
            left = max(0, end - time.monotonic())
            try:
                return await super().get_msg(min(left, LOOK_EVERY_SECONDS))
            except Empty:
                if not left:
                    raise


class Client(AsyncKernelClient):
    shell_channel_class = Type(Channel)
