//! Sends the HTTP/2 replies that are ready together in one write.
//!
//! h2 flushes after every reply of more than 256 bytes, and that system call costs more than the
//! ruling. So a write only wakes the connection again, behind the calls that are ready. Whenever it
//! is woken it reads and then writes, so their replies have gathered by the read after an idle one.

use std::io::{IoSlice, Result};
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, BufWriter, ReadBuf};

pub struct Corked<S, F> {
    stream: Pin<Box<BufWriter<S>>>,
    /// HTTP/1 has one reply at a time, and need not read after it, so its flush is not put off.
    is_http2: F,
    /// Whether a read has found nothing since the oldest unsent write. `None` if all is sent.
    was_idle: Option<bool>,
}

impl<S: AsyncWrite, F> Corked<S, F> {
    pub fn new(stream: S, buffer_bytes: usize, is_http2: F) -> Self {
        let stream = Box::pin(BufWriter::with_capacity(buffer_bytes, stream));
        Self { stream, is_http2, was_idle: None }
    }
}

impl<S: AsyncRead + AsyncWrite, F: Unpin> AsyncRead for Corked<S, F> {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, to: &mut ReadBuf) -> Poll<Result<()>> {
        // A peer that is slow to read is still listened to.
        if self.was_idle == Some(true) && self.stream.as_mut().poll_flush(cx)?.is_ready() {
            self.was_idle = None;
        }
        let read = self.stream.as_mut().poll_read(cx, to);
        if read.is_pending() && self.was_idle == Some(false) {
            self.was_idle = Some(true);
            cx.waker().wake_by_ref();
        }
        read
    }
}

impl<S: AsyncWrite, F: Fn() -> bool + Unpin> AsyncWrite for Corked<S, F> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        parts: &[IoSlice],
    ) -> Poll<Result<usize>> {
        if self.was_idle.is_none() && (self.is_http2)() {
            self.was_idle = Some(false);
            cx.waker().wake_by_ref();
        }
        self.stream.as_mut().poll_write_vectored(cx, parts)
    }

    /// Otherwise hyper would copy a reply, and the copy would escape the budget.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<Result<()>> {
        if (self.is_http2)() { Poll::Ready(Ok(())) } else { self.stream.as_mut().poll_flush(cx) }
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<Result<()>> {
        self.stream.as_mut().poll_shutdown(cx)
    }
}
