//! When calls are sent: as fast as replies come, or on a schedule.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::time::{
    Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, timerfd_create, timerfd_settime,
};
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe;
use tokio::task::JoinSet;

use crate::client::Client;
use crate::workload::Workload;

#[derive(Clone, Copy)]
pub enum Pace {
    /// Every request once, as fast as replies come.
    OnceEach,
    /// As fast as replies come, for this long.
    FlatOut(Duration),
    /// For this long, at this many calls a second.
    Steady(Duration, NonZeroU32),
}

impl Pace {
    pub async fn drive(self, clients: Vec<Client>, workload: &Rc<Workload>) -> Result<()> {
        match self {
            Self::OnceEach => closed_loop(clients, workload, Workload::has_unsent).await,
            Self::FlatOut(duration) => {
                let end = Instant::now() + duration;
                closed_loop(clients, workload, move |_| Instant::now() < end).await
            }
            Self::Steady(duration, rate) => open_loop(clients, workload, duration, rate).await,
        }
    }
}

/// Each client sends its next call as soon as it has the reply to the last.
async fn closed_loop(
    clients: Vec<Client>,
    workload: &Rc<Workload>,
    go_on: impl Fn(&Workload) -> bool + Copy + 'static,
) -> Result<()> {
    let mut callers = JoinSet::new();
    for mut client in clients {
        let workload = Rc::clone(workload);
        callers.spawn_local(async move {
            while go_on(&workload) {
                workload.call(&mut client, Instant::now()).await?;
            }
            anyhow::Ok(())
        });
    }
    while let Some(finished) = callers.join_next().await {
        finished??;
    }
    Ok(())
}

/// Sends `rate` calls a second. Latency counts from when a call was due, so a stall is charged to
/// every call that it delays, those that wait for a free client included.
async fn open_loop(
    mut idle: Vec<Client>,
    workload: &Rc<Workload>,
    duration: Duration,
    rate: NonZeroU32,
) -> Result<()> {
    let period = Duration::from_secs(1) / rate.get();
    let start = Instant::now();
    let mut metronome = Metronome::start(period)?;
    let mut calls = JoinSet::<Result<Client>>::new();

    let mut due = start + period;
    while due <= start + duration {
        while Instant::now() < due {
            metronome.tick().await?;
        }
        while let Some(finished) = calls.try_join_next() {
            idle.push(finished??);
        }
        if let Some(mut client) = idle.pop() {
            let workload = Rc::clone(workload);
            calls
                .spawn_local(async move { workload.call(&mut client, due).await.map(|()| client) });
            due += period;
        } else if let Some(finished) = calls.join_next().await {
            idle.push(finished??);
        }
    }
    while let Some(finished) = calls.join_next().await {
        finished??;
    }
    Ok(())
}

/// A kernel timer. Tokio's own rounds up to a millisecond, many times the latency being measured.
struct Metronome(pipe::Receiver);

impl Metronome {
    fn start(period: Duration) -> Result<Self> {
        let timer = timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::NONBLOCK)?;
        let period = period.try_into()?;
        let schedule = Itimerspec { it_interval: period, it_value: period };
        timerfd_settime(&timer, TimerfdTimerFlags::empty(), &schedule)?;
        // A timer reads like a pipe: eight bytes each time it fires.
        Ok(Self(pipe::Receiver::from_owned_fd_unchecked(timer)?))
    }

    async fn tick(&mut self) -> Result<()> {
        self.0.read_u64().await?;
        Ok(())
    }
}
