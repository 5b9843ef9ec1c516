//! One thread cuts the input into chunks, many examine them, and the results come out in order.
//!
//! Each chunk takes its place in a bounded queue before anyone works on it, and a place holds few
//! results: a thread that is ahead waits. That keeps both the order and the memory fixed.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender, SyncSender},
    },
    thread,
};

use encoding_rs::Encoding;
use indicatif::ProgressBar;

use super::{
    examine::{Examined, Examiner},
    source,
};
use crate::{
    pgn::{Chunk, Chunks},
    solver,
};

/// Enough for the other threads to go on while one is in a search.
const PLACES_PER_THREAD: usize = 8;
/// A chunk with a long game takes a place for each so many bytes.
const PLACE_BYTES: usize = 256 << 10;

pub enum Event {
    File(PathBuf),
    Games(Examined),
    /// The current file seems to be in another encoding. It is read on all the same.
    Misfit,
    /// The current file cannot be read any further.
    Failed(io::Error),
}

/// Takes events, and then `None`. A thread that died must not pass for one that had finished.
type Place = SyncSender<Option<Event>>;

struct Job {
    chunk: Chunk,
    place: Place,
}

/// Gives `take` every event, until it fails.
pub fn run(
    files: Vec<PathBuf>,
    encoding: Option<&'static Encoding>,
    examiner: Examiner,
    threads: usize,
    progress: ProgressBar,
    mut take: impl FnMut(Event) -> io::Result<()>,
) -> io::Result<()> {
    let (jobs, waiting) = mpsc::channel();
    let waiting = Arc::new(Mutex::new(waiting));
    for _ in 0..threads {
        let waiting = waiting.clone();
        thread::Builder::new()
            .stack_size(solver::STACK_BYTES)
            .spawn(move || work(&waiting, &examiner))?;
    }
    let (places, in_order) = mpsc::sync_channel(threads * PLACES_PER_THREAD);
    let feeder = Feeder { jobs, places, encoding, progress };
    let feeder =
        thread::Builder::new().spawn(move || files.iter().try_for_each(|f| feeder.feed(f)))?;

    let died = || io::Error::other("a fault in the program stopped the audit");
    for place in in_order {
        while let Some(event) = place.recv().map_err(|_| died())? {
            take(event)?;
        }
    }
    feeder.join().map(drop).map_err(|_| died())
}

fn work(waiting: &Mutex<Receiver<Job>>, examiner: &Examiner) -> Option<()> {
    loop {
        let Job { chunk, place } = waiting.lock().ok()?.recv().ok()?;
        let mut records = chunk.records().peekable();
        while records.peek().is_some() {
            place.send(Some(Event::Games(examiner.examine_some(&mut records).ok()?))).ok()?;
        }
        place.send(None).ok()?;
    }
}

/// Its methods return `None` once nobody is listening.
struct Feeder {
    jobs: Sender<Job>,
    places: SyncSender<Receiver<Option<Event>>>,
    encoding: Option<&'static Encoding>,
    progress: ProgressBar,
}

impl Feeder {
    fn feed(&self, path: &Path) -> Option<()> {
        self.announce(Event::File(path.into()))?;
        let mut all_fits = true;
        match source::open(path, &self.progress) {
            Ok(bytes) => Chunks::new(bytes, self.encoding).try_for_each(|chunk| match chunk {
                Ok(chunk) if all_fits && chunk.has_misfits() => {
                    all_fits = false;
                    self.announce(Event::Misfit)?;
                    self.hand_out(chunk)
                }
                Ok(chunk) => self.hand_out(chunk),
                Err(error) => self.announce(Event::Failed(error)),
            }),
            Err(error) => self.announce(Event::Failed(error)),
        }
    }

    fn hand_out(&self, chunk: Chunk) -> Option<()> {
        let further_places = chunk.bytes() / PLACE_BYTES;
        self.jobs.send(Job { chunk, place: self.next_place()? }).ok()?;
        (0..further_places).try_for_each(|_| self.next_place()?.send(None).ok())
    }

    fn announce(&self, event: Event) -> Option<()> {
        let place = self.next_place()?;
        place.send(Some(event)).ok()?;
        place.send(None).ok()
    }

    fn next_place(&self) -> Option<Place> {
        let (place, events) = mpsc::sync_channel(2);
        self.places.send(events).ok().map(|()| place)
    }
}
