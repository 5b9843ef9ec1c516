//! When a connection should close: it is too old, quiet or slow, or the server stops.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::time::sleep;

use super::frames::Frames;
use crate::server::admission::Unread;
use crate::server::state::{Phase, Server};

const PREFACE: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
const NOTHING: u64 = u64::MAX;

/// What a connection's bytes, its calls and its overseer tell each other.
#[derive(Default)]
pub struct Activity {
    pub unread: Arc<Unread>,
    requests: AtomicU64,
    /// The index of the HTTP/1 head or HTTP/2 frame that the client owes, or `NOTHING`.
    owed: AtomicU64,
    /// Bytes that come meanwhile are a body, which has its own timeout.
    in_http1_call: AtomicBool,
    is_http2: AtomicBool,
    /// HTTP/1 has no GOAWAY. Its safe goodbye is a `Connection: close` on the next reply.
    last_reply_next: AtomicBool,
}

impl Activity {
    pub fn is_http2(&self) -> bool {
        self.is_http2.load(Relaxed)
    }

    /// To be shown all that the client sends. hyper's own timeout for a head also runs before its
    /// first byte, and so would cut `--idle-timeout` short.
    pub fn follow_client(self: Arc<Self>) -> impl FnMut(&[u8]) {
        // What is still to come of the HTTP/2 preface, or `None` once something else has come.
        let (mut preface, mut frames) = (Some(PREFACE), Frames::default());
        move |bytes| {
            let (start, rest) = bytes.split_at(preface.map_or(0, <[u8]>::len).min(bytes.len()));
            preface = preface.and_then(|preface| preface.strip_prefix(start));
            if preface.is_some_and(<[u8]>::is_empty) {
                frames.follow(rest, |_| {});
                self.is_http2.store(true, Relaxed);
                self.owed.store(frames.unfinished().unwrap_or(NOTHING), Relaxed);
            } else if !bytes.is_empty() && !self.in_http1_call.load(Relaxed) {
                self.owed.store(self.requests.load(Relaxed), Relaxed);
            }
        }
    }

    pub fn request_came(&self) {
        self.requests.fetch_add(1, Relaxed);
        if !self.is_http2() {
            self.in_http1_call.store(true, Relaxed);
            self.owed.store(NOTHING, Relaxed);
        }
    }

    /// Says whether the reply is to be the connection's last.
    pub fn http1_call_ended(&self) -> bool {
        self.in_http1_call.store(false, Relaxed);
        self.last_reply_next.load(Relaxed)
    }
}

/// Waits until the connection should close, and returns how long its last calls may then take.
pub async fn oversee(server: &'static Server, activity: Arc<Activity>) -> Duration {
    let settings = &server.settings;
    let age = settings.max_connection_age.mul_f64(0.9 + 0.2 * fastrand::f64());
    let retired = async {
        tokio::select! {
            () = sleep(age) => if activity.is_http2() { return },
            () = server.reaches(Phase::Draining) => {}
        }
        activity.last_reply_next.store(true, Relaxed);
        std::future::pending().await
    };
    tokio::select! {
        () = stuck(&activity.owed, settings.read_timeout) => return Duration::ZERO,
        () = activity.unread.overdue(settings.read_timeout) => return Duration::ZERO,
        () = retired => {}
        () = stuck(&activity.requests, settings.idle_timeout) => {}
        () = server.reaches(Phase::Closing) => {}
    }
    settings.call_timeout + settings.read_timeout
}

/// Waits until `count` has had one value other than `NOTHING` for `limit`, or an eighth more.
async fn stuck(count: &AtomicU64, limit: Duration) {
    const LOOKS: u32 = 8;
    let (mut seen, mut same_looks) = (0, 0);
    while same_looks < LOOKS {
        sleep(limit / LOOKS).await;
        let now = count.load(Relaxed);
        same_looks = if now == seen && now != NOTHING { same_looks + 1 } else { 0 };
        seen = now;
    }
}
