"""This machine's own names and addresses. Nothing here touches the network."""

import ipaddress
import socket

import psutil

# Bridges for containers and virtual machines, which no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "vEthernet")


def own_hosts() -> set[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    addresses = {
        entry.address.partition("%")[0]
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family in (socket.AF_INET, socket.AF_INET6)
    }
    return {"localhost", "127.0.0.1", "::1", name, short, f"{short}.local", *addresses}


def network_addresses() -> list[str]:
    """The IPv4 addresses by which other devices might reach this one, the likeliest first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        for address in [ipaddress.ip_address(entry.address)]
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found, key=lambda entry: entry[:2])]
