//! A game in the standard's export format.

mod clock_tags;
mod comment;
mod header;
mod match_header;
mod movetext;

use self::{header::BadTag, movetext::BadNode};
use crate::{
    pgn::{read::tag, tree::Tree},
    rules::{notation::Letters, referee::Table},
};

pub enum Unwritable<'a> {
    Tag(BadTag<'a>),
    Node(BadNode),
}

/// It ends with an empty line, so games can be joined into a file as they are.
/// The tags named in `last` stand below the others.
pub fn write<'a>(
    table: &Table<'_>,
    tags: &[(&'a str, &'a str)],
    last: &[&str],
    tree: &Tree,
    letters: Letters,
) -> Result<String, Unwritable<'a>> {
    let mut text = String::new();
    let game = table.first().game();
    let tags = match table.partner() {
        Some(partner) => match_header::tags([game, partner.board.game()], tags),
        None => header::tags(game, tags)
            .map(|all| all.into_iter().map(|(name, value)| (name.into(), value)).collect()),
    };
    let mut tags = tags.map_err(Unwritable::Tag)?;
    tags.sort_by_key(|(name, _)| last.contains(&&**name));
    for (name, value) in tags {
        text += &format!("[{name} \"{}\"]\n", tag::escape(&value));
    }
    let moves = movetext::write(table, tree, letters, header::result(game));
    Ok(format!("{text}\n{}\n\n", moves.map_err(Unwritable::Node)?))
}
