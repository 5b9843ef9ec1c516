//! When two positions are the same, and when a game has gone round in a circle.

use std::{collections::HashMap, mem};

use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Move, Square};

use super::position::Position;

/// All that makes a position the one it is. It is compared in full, never by a hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PositionKey {
    board: Board,
    turn: Color,
    castling_rights: Bitboard,
    en_passant: Option<Square>,
    promoted: Bitboard,
    pockets: ByColor<ByRole<u8>>,
    checks_left: ByColor<u8>,
}

impl PositionKey {
    #[inline]
    pub fn of(position: &Position) -> Self {
        match position {
            Position::Chess(board) => Self::of_board(board),
            Position::Crazyhouse(board) => Self::of_board(board),
            Position::Bughouse(board) => Self::of_board(board),
            _ => Self::of_board(position),
        }
    }

    fn of_board(position: &impl shakmaty::Position) -> Self {
        Self {
            board: position.board().clone(),
            turn: position.turn(),
            castling_rights: position.castles().castling_rights(),
            en_passant: position.legal_ep_square(),
            promoted: position.promoted(),
            pockets: position.pockets().copied().unwrap_or_default(),
            checks_left: position.remaining_checks().map(|it| it.map(u8::from)).unwrap_or_default(),
        }
    }
}

pub fn occurrences(earlier: &[PositionKey], current: &PositionKey) -> u32 {
    let with_the_same_turn = earlier.iter().rev().skip(1).step_by(2);
    1 + with_the_same_turn.filter(|&key| key == current).count() as u32
}

/// Whether, for some n, the last n moves are the n before them, and the position is the same now,
/// n plies ago and 2n plies ago. `moves[i]` was played from `earlier[i]`.
pub fn in_a_row(earlier: &[PositionKey], moves: &[Move], current: &PositionKey) -> bool {
    let was_current = |plies_ago: usize| earlier[earlier.len() - plies_ago] == *current;
    let newest_first: Vec<Move> = moves.iter().rev().copied().collect();
    let matched = prefix_matches(&newest_first);
    (1..=moves.len() / 2).any(|n| matched[n] >= n && was_current(n) && was_current(2 * n))
}

/// For each offset, how many items from there match the start. This is the Z-algorithm: comparing
/// afresh for every offset would be quadratic in a long game.
fn prefix_matches<T: PartialEq>(items: &[T]) -> Vec<usize> {
    let mut matched = vec![0; items.len()];
    let mut known = 0..0;
    for offset in 1..items.len() {
        let mut length = 0;
        if known.contains(&offset) {
            length = matched[offset - known.start].min(known.end - offset);
        }
        while items.get(offset + length) == Some(&items[length]) {
            length += 1;
        }
        matched[offset] = length;
        if offset + length > known.end {
            known = offset..offset + length;
        }
    }
    matched
}

/// What is known of a long run of positions, kept up move by move.
#[derive(Clone, Debug, Default)]
pub struct Index {
    plies: usize,
    counts: HashMap<PositionKey, u32>,
    /// For each ply to come, the lengths of the laps that could first have been run twice by then.
    laps_due: Vec<Vec<usize>>,
    may_have_circled: bool,
}

impl Index {
    /// Looking through this many positions costs about as much as hashing one.
    pub const WORTH_IT_ABOVE: usize = 100;

    /// Takes in what is new. `moves[i]` was played from `earlier[i]`.
    pub fn catch_up(&mut self, earlier: &[PositionKey], moves: &[Move]) {
        self.laps_due.resize_with(2 * earlier.len() + 1, Vec::new);
        for key in &earlier[self.plies..] {
            *self.counts.entry(key.clone()).or_default() += 1;
            self.plies += 1;
            self.may_have_circled = self.may_have_circled || self.closes_second_lap(earlier, moves);
        }
    }

    /// A lap that fails is not tried again until the move that broke it has dropped out of it.
    fn closes_second_lap(&mut self, earlier: &[PositionKey], moves: &[Move]) -> bool {
        let now = self.plies;
        let longest = now.is_multiple_of(4).then_some(now / 2);
        mem::take(&mut self.laps_due[now]).into_iter().chain(longest).any(|lap| {
            let differs =
                |&ply: &usize| moves[ply] != moves[ply - lap] || earlier[ply] != earlier[ply - lap];
            let broken_at = (now - lap..now).rfind(differs);
            broken_at.map(|ply| self.laps_due[ply + lap + 1].push(lap)).is_none()
        })
    }

    /// Forgets the newest position. Laps cannot be followed backwards, so it gives up on them.
    pub fn take_back(&mut self, key: &PositionKey) {
        if let Some(count) = self.counts.get_mut(key) {
            *count -= 1;
        }
        self.plies -= 1;
        self.may_have_circled = true;
    }

    pub fn occurrences(&self, current: &PositionKey) -> u32 {
        1 + self.counts.get(current).unwrap_or(&0)
    }

    /// If not, [`in_a_row`] has held at no ply so far.
    pub fn may_have_circled(&self) -> bool {
        self.may_have_circled
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::rules::testing::{START, history, seeded};

    const LAPS: [&str; 3] = ["Nf3 Nf6 Ng1 Ng8 ", "Nc3 Nc6 Nb1 Nb8 ", "Nf3 Nc6 Ng1 Nb8 "];

    #[test]
    fn only_a_legal_en_passant_capture_makes_a_position_different() {
        let shuffle = "d5 Kb1 Kb8 Ka1 Ka8";
        assert_eq!(history("k7/3p4/8/4P3/8/8/8/K7 b - -", shuffle).occurrences(), 1);
        assert_eq!(history("k7/3p4/8/8/4P3/8/8/K7 b - -", shuffle).occurrences(), 2);
        let pinned = history("k3r3/3p4/8/4P3/8/8/8/4K3 b - -", "d5 Kd1 Kb8 Ke1 Ka8");
        assert_eq!(pinned.occurrences(), 2);
    }

    #[test]
    fn the_same_moves_do_not_repeat_a_position_whose_rights_they_changed() {
        let lap = "Rh2 Kd8 Rh1 Ke8 ";
        assert!(!history("4k3/8/8/8/8/8/8/4K2R w K -", &lap.repeat(2)).repeats_in_a_row());
        assert!(history("4k3/8/8/8/8/8/8/4K2R w K -", &lap.repeat(3)).repeats_in_a_row());
    }

    #[test]
    fn an_index_changes_no_answer() {
        // The gaps between the zeros of the Thue-Morse sequence never repeat a stretch at once.
        let zeros: Vec<_> = (0..120usize).filter(|n| n.count_ones() % 2 == 0).collect();
        let laps: Vec<_> = zeros.windows(2).map(|pair| LAPS[pair[1] - pair[0] - 1]).collect();
        for doubled in 1..laps.len() {
            let moves = [&laps[..], &laps[laps.len() - doubled..]].concat().concat();
            let mut plain = history(START, "");
            let mut indexed = plain.clone();
            for &m in history(START, &moves).moves() {
                plain.push(m).and(indexed.push(m)).unwrap();
                indexed.index_repetitions();
                assert_eq!(indexed.occurrences(), plain.occurrences());
                assert_eq!(indexed.repeats_in_a_row(), plain.repeats_in_a_row());
            }
            assert!(indexed.repeats_in_a_row());
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn an_index_changes_no_answer_through_take_backs(
            steps in prop::collection::vec((0..4usize, 0..6usize), 1..12),
        ) {
            let mut plain = history(START, &LAPS[0].repeat(40));
            let mut indexed = plain.clone();
            for (line, back) in steps {
                // Whole laps, so that the next one can be played. The last line restarts repetition.
                let moves = history(START, LAPS.get(line).unwrap_or(&"e4 e5 Nf3 Nf6"));
                for &m in moves.moves() {
                    indexed.index_repetitions();
                    plain.push(m).and(indexed.push(m)).unwrap();
                    prop_assert_eq!(indexed.occurrences(), plain.occurrences());
                    prop_assert_eq!(indexed.repeats_in_a_row(), plain.repeats_in_a_row());
                }
                for _ in 0..4 * (back / 2).max(line / 3) {
                    plain.rewind(1);
                    indexed.rewind(1);
                    prop_assert_eq!(indexed.occurrences(), plain.occurrences());
                    prop_assert_eq!(indexed.repeats_in_a_row(), plain.repeats_in_a_row());
                }
            }
        }

        #[test]
        fn in_a_row_means_that_the_last_laps_are_the_ones_before(
            laps in prop::collection::vec(0..3usize, 0..14),
        ) {
            let doubled = (1..=laps.len() / 2).any(|n| {
                let (before, last) = laps[laps.len() - 2 * n..].split_at(n);
                before == last
            });
            let moves: String = laps.iter().map(|&lap| LAPS[lap]).collect();
            prop_assert_eq!(history(START, &moves).repeats_in_a_row(), doubled);
        }
    }
}
