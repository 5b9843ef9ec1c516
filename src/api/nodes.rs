//! A game's tree, to and from the proto's list of nodes.

use shakmaty::{Position, uci::UciMove};

use super::{Error, decode, messages::Language, proto};
use crate::{
    pgn::{Notes, Tree},
    rules::{
        fen,
        referee::{BoardName, Table},
    },
};

pub fn encode(mut tree: Tree) -> Vec<proto::Node> {
    let count = tree.nodes().len();
    let node = |index| {
        let Notes { comment, starting_comment, nags } = std::mem::take(tree.notes(index));
        let node = &tree.nodes()[index];
        let (mut uci, mut san) = (String::new(), String::new());
        if index > 0 {
            let mode = node.position().castles().mode();
            node.played.map_or(UciMove::Null, |m| m.to_uci(mode)).append_to_string(&mut uci);
            san = tree.san(index);
        }
        proto::Node {
            parent: node.parent as i32,
            r#move: uci,
            san,
            fen: fen::write(node.position()),
            board: match (index, &node.boards.second, node.board) {
                (0, ..) | (_, None, _) => None,
                (.., BoardName::A) => Some(proto::Board::A.into()),
                (.., BoardName::B) => Some(proto::Board::B.into()),
            },
            comment,
            starting_comment,
            nags: nags.into_iter().map(i32::from).collect(),
        }
    };
    (0..count).map(node).collect()
}

/// No nodes stand for the game's moves alone.
pub fn decode(nodes: Vec<proto::Node>, table: &Table<'_>) -> Result<Tree, Error> {
    if nodes.is_empty() {
        return Ok(Tree::of_moves(table));
    }
    let mut tree = Tree::at_start_of(table);
    for (index, node) in nodes.into_iter().enumerate() {
        add(&mut tree, index, node)
            .map_err(|error| error.within(format_args!("nodes[{index}]")))?;
    }
    Ok(tree)
}

fn add(tree: &mut Tree, index: usize, node: proto::Node) -> Result<(), Error> {
    let parent = decode::count("parent", node.parent)? as usize;
    if parent >= index.max(1) {
        return Err(Error::invalid("parent", format_args!("{parent} is not an earlier node")));
    }
    let board = if node.board() == proto::Board::B { BoardName::B } else { BoardName::A };
    if board == BoardName::B && tree.nodes()[0].boards.second.is_none() {
        return Err(Error::invalid("board", "this game has one board"));
    }
    let text = decode::move_text("move", &node.r#move)?.trim();
    match (index, text) {
        (0, "") => {}
        (0, _) => return Err(Error::invalid("move", "the first node is the start, and has none")),
        (_, "") => return Err(Error::invalid("move", "it is required")),
        _ => {
            let added = tree.add_text(parent, board, text);
            added.map_err(|why| Error::invalid("move", Language::English.problem(text, &why)))?;
        }
    }
    let glyph = |&nag| {
        u8::try_from(decode::count("nags", nag)?)
            .map_err(|_| Error::invalid("nags", format_args!("{nag} is above the limit of 255")))
    };
    let nags = node.nags.iter().map(glyph).collect::<Result<_, _>>()?;
    *tree.notes(index) =
        Notes { comment: node.comment, starting_comment: node.starting_comment, nags };
    Ok(())
}
