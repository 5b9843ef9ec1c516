//! A probe for images that have no shell and no curl.

use std::{
    io::{self, Read, Write},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream},
    time::Duration,
};

use crate::server::{DEFAULT_ADDRESS, parse_address};

const PATIENCE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Target {
    /// The server's address
    #[arg(long, env = "ARBITER_LISTEN", value_name = "ADDR", default_value = DEFAULT_ADDRESS, value_parser = parse_address)]
    listen: SocketAddr,
    /// The server's plain HTTP address, asked instead if set. A server with TLS needs one
    #[arg(long, env = "ARBITER_OPS_LISTEN", value_name = "ADDR", value_parser = parse_address)]
    ops_listen: Option<SocketAddr>,
}

pub fn run(target: &Target) -> Result<(), String> {
    let mut address = target.ops_listen.unwrap_or(target.listen);
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
    }
    let answer = ask(address).map_err(|error| format!("cannot ask {address}: {error}"))?;
    match answer.strip_prefix(b"HTTP/1.1 ") {
        Some(b"200") => Ok(()),
        Some(status) => Err(format!("{address} is not ready: HTTP {}", status.escape_ascii())),
        None => Err(format!("{address} does not speak plain HTTP; with TLS, set --ops-listen")),
    }
}

/// The start of the answer, up to its status.
fn ask(address: SocketAddr) -> io::Result<Vec<u8>> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut answer = Vec::new();
    stream.take("HTTP/1.1 200".len() as u64).read_to_end(&mut answer)?;
    Ok(answer)
}
