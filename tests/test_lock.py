"""A first run needs no compiler: the lock has a wheel of everything, for each common computer."""

import tomllib
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

LOCK = tomllib.loads((Path(__file__).parents[1] / "uv.lock").read_text("utf-8"))
GLIBC = ["manylinux1", "manylinux2014", *(f"manylinux_2_{n}" for n in range(5, 32))]  # to 2.31
# Each has its sys.platform, its platform.machine() and the wheels that it takes.
COMPUTERS = {
    "Intel Mac": ("darwin", "x86_64", [*tags.mac_platforms((13, 0), "x86_64")]),
    "ARM Mac": ("darwin", "arm64", [*tags.mac_platforms((13, 0), "arm64")]),
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "ARM Windows": ("win32", "ARM64", ["win_arm64"]),
    "Linux": ("linux", "x86_64", [f"{each}_x86_64" for each in GLIBC]),
    "ARM Linux": ("linux", "aarch64", [f"{each}_aarch64" for each in GLIBC]),
}


def installed(system, machine, minor):
    """The packages that `run.py test` installs there. Every other command installs fewer."""
    environment = {
        "sys_platform": system,
        "os_name": "nt" if system == "win32" else "posix",
        "platform_system": {"win32": "Windows"}.get(system, system.title()),
        "platform_machine": machine,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.0",
    }
    project = next(each for each in LOCK["package"] if each["name"] == "sarkad")
    wanted, found = [*project["dependencies"], *project["dev-dependencies"]["dev"]], []
    for need in wanted:
        if "marker" in need and not Marker(need["marker"]).evaluate(environment):
            continue
        (package,) = (
            each
            for each in LOCK["package"]
            if each["name"] == need["name"] and need.get("version") in (None, each["version"])
        )
        extras = [package["optional-dependencies"][extra] for extra in need.get("extra", [])]
        for group in (package.get("dependencies", []), *extras):
            wanted += [each for each in group if each not in wanted]
        found.append(package)
    return found


def without_wheel(computer, minor):
    system, machine, platforms = COMPUTERS[computer]
    taken = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
    }

    def fits(wheel):
        return not taken.isdisjoint(parse_wheel_filename(wheel["url"].rpartition("/")[2])[3])

    packages = installed(system, machine, minor)
    assert {"voila", "pyzmq", "playwright"} <= {each["name"] for each in packages}
    return {each["name"] for each in packages if not any(map(fits, each.get("wheels", [])))}


@pytest.mark.parametrize("minor", [11, 12, 13, 14])
@pytest.mark.parametrize("computer", COMPUTERS)
def test_every_package_has_a_wheel(computer, minor):
    # The README asks for Python 3.12 there.
    lacking = {"pyyaml"} if (computer, minor) == ("ARM Windows", 11) else set()
    assert without_wheel(computer, minor) == lacking


def test_the_lock_names_no_mirror():
    sources = {each["source"].get("registry") for each in LOCK["package"]}
    assert sources == {"https://pypi.org/simple", None}
