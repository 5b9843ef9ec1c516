//! One thread cuts the input into chunks, many examine them, and the results come out in order.
//!
//! Each chunk takes its place in a bounded queue of results before anyone works on it. That keeps
//! both the order and the memory fixed.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender, SyncSender},
    },
    thread,
};

use indicatif::ProgressBar;

use super::{
    examine::{Examined, examine},
    source,
};
use crate::{
    pgn::{Chunk, Chunks},
    rules::ruleset::Rules,
    solver,
};

/// Enough for the other threads to go on while one is in a search.
const CHUNKS_PER_THREAD: usize = 8;

pub enum Event {
    File(PathBuf),
    Games(Examined),
    /// The current file cannot be read any further.
    Failed(io::Error),
}

struct Job {
    chunk: Chunk,
    result: SyncSender<Event>,
}

pub fn start(
    files: Vec<PathBuf>,
    rules: Rules,
    threads: usize,
    progress: ProgressBar,
) -> io::Result<impl Iterator<Item = io::Result<Event>>> {
    let (jobs, waiting) = mpsc::channel();
    let waiting = Arc::new(Mutex::new(waiting));
    for _ in 0..threads {
        let waiting = waiting.clone();
        thread::Builder::new()
            .stack_size(solver::STACK_BYTES)
            .spawn(move || work(&waiting, rules))?;
    }
    let (places, in_order) = mpsc::sync_channel(threads * CHUNKS_PER_THREAD);
    let feeder = Feeder { jobs, places, progress };
    let feeder =
        thread::Builder::new().spawn(move || files.iter().try_for_each(|f| feeder.feed(f)))?;

    // A thread that died must not pass for the end of the input.
    let died = || io::Error::other("a fault in the program stopped the audit");
    let events =
        in_order.into_iter().map(move |place: Receiver<Event>| place.recv().map_err(|_| died()));
    let ending = std::iter::once_with(move || feeder.join().err().map(|_| Err(died())));
    Ok(events.chain(ending.flatten()))
}

fn work(waiting: &Mutex<Receiver<Job>>, rules: Rules) {
    let next = || waiting.lock().ok()?.recv().ok();
    while let Some(Job { chunk, result }) = next() {
        if let Ok(examined) = examine(&chunk, rules) {
            result.send(Event::Games(examined)).ok();
        }
    }
}

/// Its methods return `None` once nobody is listening.
struct Feeder {
    jobs: Sender<Job>,
    places: SyncSender<Receiver<Event>>,
    progress: ProgressBar,
}

impl Feeder {
    fn feed(&self, path: &Path) -> Option<()> {
        self.announce(Event::File(path.into()))?;
        match source::open(path, &self.progress) {
            Ok(bytes) => Chunks::new(bytes).try_for_each(|chunk| match chunk {
                Ok(chunk) => self.jobs.send(Job { chunk, result: self.next_place()? }).ok(),
                Err(error) => self.announce(Event::Failed(error)),
            }),
            Err(error) => self.announce(Event::Failed(error)),
        }
    }

    fn announce(&self, event: Event) -> Option<()> {
        self.next_place()?.send(event).ok()
    }

    fn next_place(&self) -> Option<SyncSender<Event>> {
        let (result, place) = mpsc::sync_channel(1);
        self.places.send(place).ok().map(|()| result)
    }
}
