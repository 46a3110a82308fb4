//! The address rules, as pure functions.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::LazyLock;

use anyhow::Context;
use ipnet::IpNet;
use url::Host;

/// Ranges that are not the public internet. Outside `2000::/3` no IPv6 address is.
static RESERVED: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
     192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
     ::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32"
        .split_whitespace()
        .map(|range| range.parse().expect("the ranges are valid"))
        .collect()
});

#[derive(Debug)]
pub struct Rules(Vec<Allowance>);

#[derive(Debug)]
enum Allowance {
    Range(IpNet, Option<u16>),
    Name(String, Option<u16>),
}

impl Rules {
    pub fn parse(entries: &[String]) -> anyhow::Result<Self> {
        let entries = entries.iter().map(|entry| entry.trim()).filter(|entry| !entry.is_empty());
        let parse = |entry| {
            Allowance::parse(entry).with_context(|| {
                format!("LEGWORK_ALLOW_HOSTS: `{entry}` is not a host, a host:port pair or a CIDR range")
            })
        };
        entries.map(parse).collect::<Result<_, _>>().map(Self)
    }

    /// Whether `address`, which `host` resolved to, may be reached.
    pub fn permit(&self, host: &Host, address: SocketAddr) -> bool {
        let ip = destination(address.ip());
        let is_in_range = |allowance: &Allowance| matches!(allowance, Allowance::Range(range, port) if range.contains(&ip) && fits(*port, address.port()));
        !RESERVED.iter().any(|range| range.contains(&ip))
            || self.0.iter().any(is_in_range)
            || self.name(host, address.port())
    }

    /// Whether the host is allowed by its name, wherever that leads.
    pub fn name(&self, host: &Host, port: u16) -> bool {
        self.0.iter().any(|allowance| match (allowance, host) {
            (Allowance::Name(name, allowed), Host::Domain(host)) => {
                name == host.trim_end_matches('.') && fits(*allowed, port)
            }
            _ => false,
        })
    }
}

fn fits(allowed: Option<u16>, port: u16) -> bool {
    allowed.is_none_or(|allowed| allowed == port)
}

impl Allowance {
    fn parse(entry: &str) -> Option<Self> {
        if let Ok(range) = entry.parse::<IpNet>().or_else(|_| entry.parse::<IpAddr>().map(IpNet::from)) {
            return Some(Self::Range(range, None));
        }
        let (host, port) = match entry.rsplit_once(':') {
            Some((host, port)) if !entry.ends_with(']') => (host, Some(port.parse().ok()?)),
            _ => (entry, None),
        };
        Some(match Host::parse(host).ok()? {
            Host::Domain(name) if name.contains('*') => return None,
            Host::Domain(name) => Self::Name(name.trim_end_matches('.').to_owned(), port),
            Host::Ipv4(ip) => Self::Range(IpAddr::from(ip).into(), port),
            Host::Ipv6(ip) => Self::Range(IpAddr::from(ip).into(), port),
        })
    }
}

/// The IPv4 address inside a mapped, NAT64 or 6to4 address; any other as it is.
fn destination(ip: IpAddr) -> IpAddr {
    let embedded = |high: u16, low: u16| Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into();
    let IpAddr::V6(v6) = ip else { return ip };
    match Ipv6Addr::segments(&v6) {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            embedded(high, low)
        }
        _ => ip,
    }
}
