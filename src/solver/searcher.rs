//! The prover. It answers from the memo, or else by a quick search, or else by a full one.

use std::cell::Cell;

use shakmaty::{Chess, Color, Move};

use super::{forced_mate, guided, memo::Memo, precheck};
use crate::rules::prover::{Declined, Prover, Winnability};

/// About a millisecond.
const QUICK_NODES: usize = 8_000;
/// A call on an I/O thread begins no quick search once it has spent this many.
const CALL_NODES: usize = 3 * QUICK_NODES;

// These hold only what a quick search left open, so it is the same which of the two is asked first.
static WINNABILITY: Memo<Winnability> = Memo::new();
static FORCED_MATES: Memo<bool> = Memo::new();
/// Where a quick search ran out, so that a call that is shed and sent again does not repeat it.
static TOO_HARD: Memo<()> = Memo::new();

/// Searches on the calling thread, for the length of one call.
///
/// Every `Searcher` gives the same answers. They differ only in when they decline.
pub struct Searcher<'a> {
    /// A search cannot be stopped, but the next one need not start.
    still_wanted: &'a dyn Fn() -> bool,
    allows_full_search: bool,
    quick_nodes_spent: Cell<usize>,
}

impl<'a> Searcher<'a> {
    pub fn new(still_wanted: &'a dyn Fn() -> bool) -> Self {
        Self { still_wanted, allows_full_search: true, quick_nodes_spent: Cell::new(0) }
    }

    /// For a thread that must not be held up: it declines all but a few quick searches.
    pub fn quick_only() -> Self {
        Self::quick_while(&|| true)
    }

    /// As [`Self::quick_only`], for long work whose caller may leave.
    pub fn quick_while(still_wanted: &'a dyn Fn() -> bool) -> Self {
        Self { allows_full_search: false, ..Self::new(still_wanted) }
    }

    /// `search` is given its nodes, and returns how many it spent.
    fn quick<T>(&self, search: impl FnOnce(usize) -> (T, usize)) -> Result<T, Declined> {
        let spent = self.quick_nodes_spent.get();
        self.check_wanted()?;
        if !self.allows_full_search && spent >= CALL_NODES {
            return Err(Declined);
        }
        let (answer, nodes) = search(QUICK_NODES);
        self.quick_nodes_spent.set(spent.saturating_add(nodes));
        Ok(answer)
    }

    fn full<T>(&self, search: impl FnOnce() -> T) -> Result<T, Declined> {
        self.check_wanted()?;
        self.allows_full_search.then(search).ok_or(Declined)
    }

    fn quick_winnability(&self, position: &Chess, winner: Color) -> Result<Winnability, Declined> {
        if TOO_HARD.get(position, winner).is_some() {
            return Ok(Winnability::Undetermined);
        }
        let answer = self.quick(|nodes| guided::search(position, winner, nodes))?;
        if answer == Winnability::Undetermined {
            TOO_HARD.keep(position, winner, ());
        }
        Ok(answer)
    }

    /// The answer, unless it takes a full search that has yet to be made.
    fn at_hand(&self, position: &Chess, winner: Color) -> Result<Option<Winnability>, Declined> {
        if let Some(answer) = WINNABILITY.get(position, winner) {
            return Ok(Some(answer));
        }
        let answer = self.quick_winnability(position, winner)?;
        Ok((answer != Winnability::Undetermined).then_some(answer))
    }

    fn full_winnability(&self, position: &Chess, winner: Color) -> Result<Winnability, Declined> {
        self.full(|| WINNABILITY.keep(position, winner, super::winnability(position, winner)))
    }
}

impl Prover for Searcher<'_> {
    fn check_wanted(&self) -> Result<(), Declined> {
        (self.still_wanted)().then_some(()).ok_or(Declined)
    }

    fn may_be_dead(&self, position: &Chess) -> bool {
        precheck::may_be_dead(position)
    }

    fn is_dead(&self, position: &Chess) -> Result<bool, Declined> {
        if !self.may_be_dead(position) {
            return Ok(false);
        }
        // One side's mate is enough, so neither gets a full search while the other's may be at hand.
        let mut open = Vec::new();
        for winner in Color::ALL {
            match self.at_hand(position, winner)? {
                Some(Winnability::Unwinnable) => {}
                Some(_) => return Ok(false),
                None => open.push(winner),
            }
        }
        for winner in open {
            if self.full_winnability(position, winner)? != Winnability::Unwinnable {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn winnability(&self, position: &Chess, winner: Color) -> Result<Winnability, Declined> {
        self.at_hand(position, winner)?.map_or_else(|| self.full_winnability(position, winner), Ok)
    }

    fn quick_helpmate(&self, position: &Chess, winner: Color) -> Result<Vec<Move>, Declined> {
        Ok(self.quick_winnability(position, winner)?.into_helpmate())
    }

    fn forces_mate(&self, position: &Chess, winner: Color) -> Result<bool, Declined> {
        if let Some(answer) = FORCED_MATES.get(position, winner) {
            return Ok(answer);
        }
        if let Some(answer) = self.quick(|nodes| forced_mate::settle(position, winner, nodes))? {
            return Ok(answer);
        }
        self.full(|| {
            FORCED_MATES.keep(position, winner, forced_mate::forces_mate(position, winner))
        })
    }
}
