import asyncio
from concurrent.futures import ThreadPoolExecutor


def awaited(coroutine):
    """In a thread of its own: once a browser test has run, Playwright's loop holds this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
