"""This machine's addresses on the local network. They are read from its adapters: no packet is sent."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Containers, virtual machines and VPNs: a phone on the Wi-Fi reaches none of them.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|lxc|lxd|podman|ppp|tap|tun|utun|vboxnet|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|tunnel|virtual|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
_HOME_RANGES = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The likeliest to be the home network comes first."""
    found = []
    for adapter in adapters:
        virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                found.append((virtual, [address not in block for block in _HOME_RANGES], str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(found)))
