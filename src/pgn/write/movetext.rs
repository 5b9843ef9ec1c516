//! The moves of an exported game, with their variations and notes.

use shakmaty::Position;

use super::comment::{self, Timed};
use crate::{
    pgn::{
        MAX_DEPTH,
        judge::clocks,
        read::command,
        spelling::{bpgn, time},
        tree::{Tree, moves_in_order},
    },
    rules::{clock::Clock, history::ply_of, notation::Letters, referee::Table},
};

const MAX_COLUMNS: usize = 79;

/// A node of the caller's that cannot be written.
#[derive(Debug, PartialEq, Eq)]
pub struct BadNode {
    pub index: usize,
    pub cause: Cause,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the main line must be the game's moves, and it has another move here")]
    OtherMove,
    #[error("the main line must be the game's moves, and it ends here, before the game does")]
    EndsEarly,
    #[error("it nests variations deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
}

pub fn write(
    table: &Table<'_>,
    tree: &Tree,
    letters: Letters,
    result: &str,
) -> Result<String, BadNode> {
    let count = tree.nodes().len();
    let (mut first_child, mut next_sibling) = (vec![None; count], vec![None; count]);
    for (index, node) in tree.nodes().iter().enumerate().skip(1).rev() {
        next_sibling[index] = first_child[node.parent].replace(index);
    }
    let clocks = bpgn::BOARDS.map(|name| {
        let game = table.board(name).game();
        game.clock.as_ref().filter(|clock| clocks::has_run(clock, game))
    });
    let page = Page::default();
    let mut writer =
        Writer { table, clocks, tree, letters, first_child, next_sibling, page, interrupted: true };
    writer.check_main_line()?;
    writer.add_comment(&tree.nodes()[0].notes.starting_comment, Timed::Nothing);
    writer.add_notes(0, Timed::Nothing);
    writer.add_line_after(0, 0)?;
    writer.page.add(result);
    Ok(writer.page.text)
}

struct Writer<'a> {
    table: &'a Table<'a>,
    clocks: [Option<&'a Clock>; 2],
    tree: &'a Tree,
    letters: Letters,
    first_child: Vec<Option<usize>>,
    next_sibling: Vec<Option<usize>>,
    page: Page,
    /// Something stands between the last move and the next, which needs its number even as Black's.
    interrupted: bool,
}

impl Writer<'_> {
    fn check_main_line(&self) -> Result<(), BadNode> {
        let (mut moves, mut index) = (moves_in_order(self.table), 0);
        while let Some(child) = self.first_child[index] {
            index = child;
            // Null moves may follow the last move, to hang a variation on.
            let node = &self.tree.nodes()[index];
            if moves.next() != node.played.map(|m| (node.board, m)) {
                return Err(BadNode { index, cause: Cause::OtherMove });
            }
        }
        moves.next().map_or(Ok(()), |_| Err(BadNode { index, cause: Cause::EndsEarly }))
    }

    /// It calls itself only for a variation, so at most `MAX_DEPTH` deep.
    fn add_line_after(&mut self, mut parent: usize, depth: usize) -> Result<(), BadNode> {
        while let Some(next) = self.first_child[parent] {
            self.add_move(next, depth == 0);
            let mut last = next;
            while let Some(index) = self.next_sibling[last] {
                if depth == MAX_DEPTH {
                    return Err(BadNode { index, cause: Cause::TooDeep });
                }
                self.add_aside("(");
                self.add_move(index, false);
                self.add_line_after(index, depth + 1)?;
                self.add_aside(")");
                last = index;
            }
            parent = next;
        }
        Ok(())
    }

    fn add_move(&mut self, index: usize, is_main: bool) {
        let node = &self.tree.nodes()[index];
        let before = self.tree.before(index);
        let (mut above, mut below) = (Timed::Nothing, Timed::Nothing);
        if is_main {
            let (ply, now) =
                (ply_of(node.position()), self.table.board(node.board).game().history.ply());
            let time = self.clocks[node.board as usize]
                .filter(|_| ply <= now)
                .and_then(|clock| clock.time_after_move(ply, now));
            (above, below) = (Timed::WrongMove, Timed::Move(time));
        }
        self.add_comment(&node.notes.starting_comment, above);
        let san = self.letters.translate(&self.tree.san(index));
        if self.table.partner().is_some() {
            let letter = bpgn::letter(node.board, before.turn());
            let mut text = format!("{}{letter}. {san}", before.fullmoves());
            if let Timed::Move(Some(time)) = below {
                text += &format!(" {{{}}}", time::write_seconds(time));
                // A `%clk` is corrected, but none is added.
                if command::in_comment(&node.notes.comment).next().is_none() {
                    below = Timed::Nothing;
                }
            }
            self.page.add(&text);
            return self.add_notes(index, below);
        }
        if std::mem::take(&mut self.interrupted) || before.turn().is_white() {
            self.page.add(&format!("{}{}", before.fullmoves(), before.turn().fold_wb(".", "...")));
        }
        self.page.add(&san);
        self.add_notes(index, below);
    }

    fn add_notes(&mut self, index: usize, timed: Timed) {
        let notes = &self.tree.nodes()[index].notes;
        notes.nags.iter().for_each(|nag| self.page.add(&format!("${nag}")));
        self.add_comment(&notes.comment, timed);
    }

    fn add_comment(&mut self, text: &str, timed: Timed) {
        match comment::write(text, timed) {
            Some(text) if self.table.partner().is_some() => {
                self.add_aside(&format!("{{{}{text}}}", bpgn::COMMENT_MARK));
            }
            Some(text) => self.add_aside(&format!("{{ {text} }}")),
            None => {}
        }
    }

    fn add_aside(&mut self, token: &str) {
        self.page.add(token);
        self.interrupted = true;
    }
}

/// Text that is filled line by line. A token is never broken, so a comment keeps its own lines.
#[derive(Default)]
struct Page {
    text: String,
    column: usize,
}

impl Page {
    fn add(&mut self, token: &str) {
        if self.column > 0 {
            let fits = self.column + 1 + token.find('\n').unwrap_or(token.len()) <= MAX_COLUMNS;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text += token;
        self.column =
            token.rfind('\n').map_or(self.column + token.len(), |at| token.len() - at - 1);
    }
}
