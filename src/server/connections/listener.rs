//! Listening sockets, and the descriptors that their connections need.

use std::{io, net::SocketAddr, num::NonZeroU32};

use tokio::net::{TcpListener, TcpSocket};

pub const MAX_HEAD_BYTES: usize = 64 << 10;
pub const OPS_CONNECTIONS: usize = 64;
/// For the ops port, and for listeners, event queues, TLS files and the collector.
const RESERVED_FILES: u32 = OPS_CONNECTIONS as u32 + 32;

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(1024)
    };
    bind().map_err(|error| io::Error::other(format!("cannot listen on {address}: {error}")))
}

/// As many of the `wanted` connections as the limit on open files can be raised to hold.
pub fn room_for(wanted: NonZeroU32) -> NonZeroU32 {
    let files_needed = wanted.get().saturating_add(RESERVED_FILES);
    match rlimit::increase_nofile_limit(files_needed.into()).map(u32::try_from) {
        Ok(Ok(files)) if files < files_needed => {
            let max_connections = files.saturating_sub(RESERVED_FILES).max(1);
            let message = "the limit on open files lowers --max-connections";
            tracing::warn!(max_connections, files_needed, message);
            NonZeroU32::new(max_connections).unwrap_or(wanted)
        }
        _ => wanted,
    }
}
