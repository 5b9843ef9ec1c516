//! The yardstick: tonic's own server answering health checks, with no middleware.

use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into())?.with_nodelay(Some(true));
    let address = incoming.local_addr()?;
    eprintln!(r#"{{"message":"listening","address":"{address}"}}"#);

    let (_reporter, health) = tonic_health::server::health_reporter();
    Server::builder().serve_with_incoming(health, incoming).await?;
    Ok(())
}
