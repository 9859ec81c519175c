"""The quick tier, how workers share the tests and one built site, and seeded property tests."""

import gc
import os

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

# Every property test tries the same examples on every run, however busy the machine.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

# They start a browser, a kernel, a server, Node or a build. So does any test marked `slow`.
SLOW = (
    "book/",
    "tests/browser/",
    "tests/book/test_build.py",
    "tests/book/test_examples_can_fail.py",
    "tests/book/test_installed.py",
    "tests/book/test_network.py",
    "tests/book/test_relay.py",
    "tests/book/test_search.py",
    "tests/book/test_serving.py",
    "tests/book/test_values.py",
    "tests/book/test_whole_site.py",
    "tests/test_launcher.py",
)
BUILDS_FIRST = "test_whole_site.py"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        return item.nodeid.startswith(SLOW) or item.get_closest_marker("slow")

    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]
    _share_out(items)


def _share_out(items):
    """One worker starts with the build, and the browser's tests come last, one at a time.

    Any other file stays whole: nbval needs a notebook's cells in order, in one kernel.
    """
    in_browser = {item for item in items if item.nodeid.startswith("tests/browser/")}
    for item in items:
        if item not in in_browser:
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))
    items.sort(key=lambda item: (item.path.name != BUILDS_FIRST, item in in_browser))


def pytest_collection_finish():
    """Parsed pages are full of cycles. Each sweep for them would walk every test and module."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _a_quick_test_starts_no_kernel(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("quick"):
            patch.setattr(
                "jupyter_client.provisioning.local_provisioner.launch_kernel",
                lambda *_, **__: pytest.fail("This test starts a kernel: mark it `slow`."),
            )
        yield


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The whole book, built once. Copy it before changing it."""
    from browser.servers import build

    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with FileLock(shared / "site.lock"):
        site = shared / "site"
        return site if (site / "service-worker.js").exists() else build(site)
