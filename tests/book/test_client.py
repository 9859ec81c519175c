"""The kernel client, on a socket that is written to while it is awaited."""

import asyncio
from queue import Empty

import pytest
import zmq.asyncio
from jupyter_client.session import Session

from loops import awaited
from sarkad_book.run.kernel_client import Channel


async def exchange():
    with zmq.asyncio.Context() as context, context.socket(zmq.PAIR) as near:
        near.bind("inproc://shell")
        with zmq.Socket(context, zmq.PAIR) as far:
            far.connect("inproc://shell")
            session = Session()
            channel = Channel(near, session)
            with pytest.raises(Empty):
                await channel.get_msg(timeout=0.01)
            waiting = asyncio.ensure_future(channel.get_msg())
            await asyncio.sleep(0.05)
            session.send(far, "execute_reply")
            # As a write does, this uses up the one signal that the reply gave.
            zmq.Socket.shadow(near.underlying).getsockopt(zmq.EVENTS)
            return await asyncio.wait_for(waiting, 10)


def test_a_reply_whose_signal_was_lost_is_still_read():
    assert awaited(exchange())["msg_type"] == "execute_reply"
