use std::net::{IpAddr, SocketAddr};

use url::Host;

use super::rules::Rules;

fn permits(allowed: &str, name: &str, address: &str, port: u16) -> bool {
    let entries: Vec<String> = allowed.split(',').map(str::to_owned).collect();
    let address = SocketAddr::new(address.parse::<IpAddr>().unwrap(), port);
    Rules::parse(&entries).unwrap().permit(&Host::parse(name).unwrap(), address)
}

#[test]
fn only_public_addresses_are_open_by_default() {
    let refused = "127.0.0.1 127.255.0.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 \
                   100.64.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1 \
                   64:ff9b::a00:1 2002:c0a8:101:: 2001::1";
    for address in refused.split_whitespace() {
        assert!(!permits("", "portal.example", address, 443), "{address}");
    }
    for address in ["8.8.8.8", "172.32.0.1", "100.128.0.1", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"] {
        assert!(permits("", "portal.example", address, 443), "{address}");
    }
}

#[test]
fn an_allowance_opens_what_it_names_and_no_more() {
    let cases = [
        ("10.0.0.0/8", "intranet", "10.9.9.9", 80, true),
        ("10.0.0.0/8", "intranet", "192.168.0.1", 80, false),
        ("127.0.0.1", "localhost", "127.0.0.1", 80, true),
        ("127.0.0.1", "localhost", "127.0.0.2", 80, false),
        ("127.0.0.1:8000", "127.0.0.1", "127.0.0.1", 8000, true),
        ("127.0.0.1:8000", "127.0.0.1", "127.0.0.1", 8001, false),
        (" Wiki.Corp , other", "wiki.corp.", "10.0.0.1", 80, true),
        ("wiki.corp", "evil.wiki.corp", "10.0.0.1", 80, false),
        ("wiki.corp", "10.0.0.1", "10.0.0.1", 80, false),
        ("wiki.corp:443", "wiki.corp", "10.0.0.1", 80, false),
        ("::1", "localhost", "::1", 80, true),
        ("[::1]", "localhost", "::1", 80, true),
        ("[::1]:81", "localhost", "::1", 80, false),
    ];
    for (allowed, name, address, port, expected) in cases {
        assert_eq!(permits(allowed, name, address, port), expected, "{allowed} for {name} at {address}:{port}");
    }
}

#[test]
fn a_malformed_allowance_is_named() {
    for entry in ["http://wiki.corp", "10.0.0.0/33", "wiki.corp:port", "*.corp", "two words"] {
        let error = Rules::parse(&[entry.to_owned()]).unwrap_err().to_string();
        assert!(error.contains("LEGWORK_ALLOW_HOSTS") && error.contains(entry), "{error}");
    }
}
