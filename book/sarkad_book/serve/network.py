"""Where a phone on the same network finds this server.

Only the machine's own interfaces are read: nothing is sent anywhere to learn an address.
"""

import ipaddress
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

import psutil

from sarkad_book.serve.access import origin

EVERYWHERE = "0.0.0.0"
# The usual names of containers' bridges, virtual machines' networks and VPNs.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|vmnet|vboxnet|lx[cd]br|incusbr|podman|cni|flannel|cali"
    r"|u?tun|tap|wg|ppp|ipsec|zt|ham)|vpn|virtual|vmware|tailscale|zerotier|wireguard|nordlynx",
    re.IGNORECASE,
)
# The commonest on a home network first.
PRIVATE = [ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def url(host: str, port: int, path: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{path}"


def _rank(interface: str, host: str) -> tuple[bool, bool, int]:
    address = ipaddress.ip_address(host)
    kind = next((n for n, block in enumerate(PRIVATE) if address in block), len(PRIVATE))
    return bool(VIRTUAL.search(interface)), address.is_link_local, kind


def _usable(host: str) -> bool:
    address = ipaddress.ip_address(host)
    # A browser cannot open a link-local IPv6 address.
    return not (address.is_loopback or (address.version == 6 and address.is_link_local))


def _is_own(name: str) -> bool:
    try:
        return not _usable(name) or ipaddress.ip_address(name).is_unspecified
    except ValueError:
        return "." not in name or name.endswith(".localhost")


def own_hosts(families: Iterable[int]) -> list[str]:
    """The addresses of the interfaces that are up, the likeliest to reach a phone first."""
    try:
        interfaces = psutil.net_if_addrs()
    except OSError:
        return []
    down: set[str] = set()
    with suppress(OSError):
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        (name, entry.address)
        for family in families
        for name, entries in interfaces.items()
        for entry in entries
        if name not in down and entry.family == family and _usable(entry.address)
    ]
    return list(dict.fromkeys(host for _name, host in sorted(found, key=lambda f: _rank(*f))))


class Network:
    """`bound` has the address of each listening socket; the rest is as `serve` takes it."""

    def __init__(
        self,
        bound: Iterable[str],
        port: int,
        base_url: str,
        server_url: str,
        origins: Iterable[str],
    ) -> None:
        self.bound, self.port = list(bound), port
        self.base_url, self.server_url = base_url, server_url
        self.proxies = list(dict.fromkeys(origin(each) + base_url for each in origins))

    @property
    def is_open(self) -> bool:
        """Whether it listens on more than loopback."""
        return any(not ipaddress.ip_address(host).is_loopback for host in self.bound)

    def local(self) -> list[str]:
        """Read afresh each time: a laptop may join the table's network after it starts serving."""
        wildcards = {EVERYWHERE: socket.AF_INET, "::": socket.AF_INET6}
        hosts = own_hosts(family for host, family in wildcards.items() if host in self.bound)
        hosts += [host for host in self.bound if host not in wildcards and _usable(host)]
        return [url(host, self.port, self.server_url) for host in hosts]

    def roots(self, arbiter: str = "") -> list[str]:
        """Each address of the book that a phone might open, the best first.

        The origin at which the `arbiter` has it is known to work, unless it is this machine's
        name for itself. It may be on no interface here, if the server is in a container.
        """
        roots = [*self.proxies, *self.local()]
        if not (roots and (seen := origin(arbiter))) or _is_own(urlsplit(seen).hostname or ""):
            return roots
        proxied = seen + self.base_url in self.proxies
        return list(dict.fromkeys([seen + (self.base_url if proxied else self.server_url), *roots]))
