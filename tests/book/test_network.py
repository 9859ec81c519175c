"""The address that `sarkad serve --host` gives to phones. The interfaces are all made up."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from browser.servers import Voila
from sarkad_book.serve.network import Network

LAPTOP = {
    "lo": ["127.0.0.1", "::1"],
    "docker0": ["172.17.0.1"],
    "vEthernet (WSL)": ["192.168.96.1"],
    "tun0": ["10.8.0.2"],
    "eth0": ["192.168.5.5"],
    "eth1": ["169.254.3.3"],
    "wlan0": ["fe80::1%wlan0", "fd00::20", "172.20.10.2"],
}
# The server believes that it listens where it was asked to, and listens on loopback.
ON_LOOPBACK = """
from sarkad_book.serve import network
asked, bind, Network = [], server.netutil.bind_sockets, network.Network
server.netutil.bind_sockets = lambda port, host: asked.append(host) or bind(port, "127.0.0.1")
network.Network = lambda _bound, *rest: Network(asked, *rest)
network.own_hosts = lambda families: {hosts} if list(families) else []
"""


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    def entry(host):
        return SimpleNamespace(
            address=host, family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )

    entries = {name: list(map(entry, hosts)) for name, hosts in LAPTOP.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in LAPTOP}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(socket, "socket", None)


def roots(*bound, arbiter="", origins=(), base="/", path="/"):
    return Network(bound, 80, base, path, origins).roots(arbiter)


def test_a_real_network_comes_before_bridges_and_tunnels_and_one_that_is_down_is_left_out():
    hosts = ["172.20.10.2", "169.254.3.3", "192.168.96.1", "10.8.0.2", "172.17.0.1"]
    assert roots("0.0.0.0") == [f"http://{host}:80/" for host in hosts]


def test_only_what_is_listened_on_is_offered():
    assert roots("127.0.0.1", "::1") == []
    assert roots("10.8.0.2") == ["http://10.8.0.2:80/"]
    assert roots("::") == ["http://[fd00::20]:80/"]


def test_a_proxy_comes_first_with_the_path_that_readers_see():
    found = roots("10.8.0.2", origins=["https://Jeu.example/x"], base="/jeux/", path="/")
    assert found == ["https://jeu.example/jeux/", "http://10.8.0.2:80/"]


@pytest.mark.parametrize(
    ("arbiter", "first"),
    [
        ("http://192.168.1.9:9000", "http://192.168.1.9:9000/"),
        ("http://localhost:80", "http://172.20.10.2:80/"),
        ("http://127.0.0.1:80", "http://172.20.10.2:80/"),
        ("http://0.0.0.0:80", "http://172.20.10.2:80/"),
    ],
)
def test_the_arbiters_own_address_comes_first_if_a_phone_could_use_it(arbiter, first):
    assert roots("0.0.0.0", arbiter=arbiter)[0] == first


def test_interfaces_that_cannot_be_read_give_no_address(monkeypatch):
    def refuse():
        raise PermissionError

    monkeypatch.setattr(psutil, "net_if_addrs", refuse)
    assert roots("0.0.0.0") == []


def printed(*arguments, hosts):
    patch = ON_LOOPBACK.format(hosts=hosts)
    with Voila("--lang", "en", *arguments, patch=patch) as server:
        server.process.terminate()
        return server, server.process.stdout.read()


def test_a_bare_host_prints_the_local_address_and_leaves_the_arbiters_alone():
    server, said = printed("--host", "--base-url", "jeux", hosts=["192.168.1.20", "10.8.0.2"])
    assert server.url == f"http://127.0.0.1:{server.port}/jeux"
    assert said.splitlines()[:2] == [
        f"On the local network: http://192.168.1.20:{server.port}/jeux/",
        f"Or else: http://10.8.0.2:{server.port}/jeux/",
    ]


def test_a_host_with_a_value_opens_where_it_always_has():
    server, said = printed("--host", "0.0.0.0", hosts=[])
    assert server.url == f"http://localhost:{server.port}"
    assert "on no network" in said


def test_loopback_prints_no_other_address():
    assert printed(hosts=["192.168.1.20"])[1] == ""
