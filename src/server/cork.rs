//! Sends the replies that are ready together in one write.
//!
//! h2 flushes after every reply of more than 256 bytes, and that system call costs more than the
//! ruling. So a flush only wakes the connection again. What has gathered by then is sent when it
//! next reads, which an HTTP/2 connection does whenever it is woken.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    task::{Context, Poll, ready},
};

use bytes::{Buf, BytesMut};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

const MAX_BYTES: usize = 32 << 10;

pub struct Corked<S> {
    stream: S,
    /// HTTP/1 has one reply at a time, and need not read after it, so it is passed through.
    enabled: bool,
    gathered: BytesMut,
    unflushed: bool,
    flush_owed: bool,
}

impl<S: AsyncWrite + Unpin> Corked<S> {
    pub fn new(stream: S, enabled: bool) -> Self {
        Self { stream, enabled, gathered: BytesMut::new(), unflushed: false, flush_owed: false }
    }

    fn poll_send(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        while !self.gathered.is_empty() {
            match ready!(Pin::new(&mut self.stream).poll_write(cx, &self.gathered))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                sent => self.gathered.advance(sent),
            }
        }
        // An idle connection keeps no buffer.
        self.gathered = BytesMut::new();
        ready!(Pin::new(&mut self.stream).poll_flush(cx))?;
        (self.unflushed, self.flush_owed) = (false, false);
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncRead for Corked<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        // A peer that is slow to read is still listened to.
        if self.flush_owed {
            let _pending = self.poll_send(cx)?;
        }
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Corked<S> {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let size = parts.iter().map(|part| part.len()).sum();
        if self.enabled && self.gathered.len() + size > MAX_BYTES {
            ready!(self.poll_send(cx))?;
        }
        self.unflushed = true;
        // A copy of a large frame would escape the budget that its reply is charged to.
        if !self.enabled || size > MAX_BYTES {
            return Pin::new(&mut self.stream).poll_write_vectored(cx, parts);
        }
        if self.gathered.is_empty() {
            self.gathered.reserve(MAX_BYTES);
        }
        parts.iter().for_each(|part| self.gathered.extend_from_slice(part));
        Poll::Ready(Ok(size))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !self.enabled {
            return Pin::new(&mut self.stream).poll_flush(cx);
        }
        if self.unflushed && !self.flush_owed {
            self.flush_owed = true;
            cx.waker().wake_by_ref();
        }
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.poll_send(cx))?;
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, BufWriter, duplex};

    use super::*;

    #[tokio::test]
    async fn all_that_is_flushed_arrives_in_order_and_little_is_held() {
        let sizes = [1, 300, MAX_BYTES, 7, 10 * MAX_BYTES, 300, 2 * MAX_BYTES];
        let frames: Vec<Vec<u8>> = (0..).zip(sizes).map(|(byte, size)| vec![byte; size]).collect();
        // The writer stands for TLS, which also keeps bytes until it is flushed.
        let (near, mut far) = duplex(1000);
        let mut corked = Corked::new(BufWriter::with_capacity(3 * MAX_BYTES, near), true);
        let sending = async {
            for frame in &frames {
                corked.write_all(frame).await.unwrap();
                corked.flush().await.unwrap();
                assert!(corked.gathered.len() <= MAX_BYTES);
            }
            corked.read_u8().await.unwrap();
        };
        let receiving = async {
            let mut received = vec![0; sizes.iter().sum()];
            far.read_exact(&mut received).await.unwrap();
            far.write_u8(0).await.unwrap();
            received
        };
        assert!(tokio::join!(sending, receiving).1 == frames.concat());
    }
}
