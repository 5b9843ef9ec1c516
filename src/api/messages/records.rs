//! The messages about a PGN or a FEN: findings, and why one cannot be read.

use super::{
    message::{Message, Value, any_of, say},
    play,
};
use crate::{
    api::quoted,
    pgn::{Disagreement, Fault, Finding, MAX_DEPTH, MAX_GAME_BYTES, MAX_NODES, MAX_TAGS, Problem},
    rules::{
        fen::{self, FenError},
        history::{self, MAX_MOVES},
    },
};

pub fn finding(finding: &Finding) -> Message {
    use Disagreement::*;
    let message = match finding.kind {
        PlayedAfterEnd => say("finding-played-after-end"),
        WrongResult => say("finding-wrong-result"),
        TimeoutWasDraw => say("finding-timeout-was-draw"),
    };
    message.with("ending", play::ending(&finding.ruling))
}

pub fn fault(fault: &Fault<'_>) -> Message {
    placed(say("pgn-at-line"), fault)
}

pub fn cut(fault: &Fault<'_>) -> Message {
    placed(say("pgn-variation-cut"), fault)
}

fn placed(message: Message, fault: &Fault<'_>) -> Message {
    message
        .with("line", Value::Number(fault.line))
        .with("fault", problem(fault.token, &fault.problem))
}

pub fn reads_with(setting: &str, codes: &[&str]) -> Message {
    say("pgn-reads-with").with("setting", setting.to_owned()).with("languages", any_of(codes))
}

pub fn problem(token: &str, problem: &Problem) -> Message {
    use Problem::*;
    let message = match problem {
        IllegalMove { rejection, .. } => {
            say("pgn-illegal-move").with("rejection", play::rejection(rejection))
        }
        UnknownToken => say("pgn-unknown-token"),
        NullMove => say("pgn-null-move"),
        NullMoveInCheck => say("pgn-null-move-in-check"),
        LateStart => say("pgn-late-start"),
        NoGame => say("pgn-no-game"),
        NumberWithoutMove => say("pgn-number-without-move"),
        WrongSide(turn) => say("pgn-wrong-side").with("side", *turn),
        NoBoard => say("pgn-no-board"),
        OneBoard => say("pgn-one-board"),
        LetterOrGlyph => say("pgn-letter-or-glyph"),
        AfterResult => say("pgn-after-result"),
        UnclosedComment => say("pgn-unclosed-comment"),
        RunawayComment => say("pgn-runaway-comment"),
        UnclosedVariation => say("pgn-unclosed-variation"),
        NothingToClose => say("pgn-nothing-to-close"),
        NothingToReplace => say("pgn-nothing-to-replace"),
        MalformedTag => say("pgn-malformed-tag"),
        RepeatedTag => say("pgn-repeated-tag"),
        TooDeep => say("pgn-too-deep").with("limit", MAX_DEPTH),
        TooManyNodes => say("pgn-too-many-nodes").with("limit", MAX_NODES),
        TooManyTags => say("pgn-too-many-tags").with("limit", MAX_TAGS),
        TooLarge => say("pgn-too-large").with("size", format!("{} MiB", MAX_GAME_BYTES >> 20)),
        TooLong(history::TooLong::Moves) => say("pgn-too-many-moves").with("limit", MAX_MOVES),
        TooLong(history::TooLong::Counter) => {
            say("pgn-counter-too-high").with("limit", fen::MAX_COUNTER)
        }
        Variant => say("pgn-unknown-variant"),
        Rules => say("pgn-unknown-rules"),
        Fen(cause) => say("pgn-bad-fen").with("cause", fen_cause(cause)),
        NoFen => say("pgn-no-fen"),
        Result => say("pgn-bad-result"),
        TwoResults => say("pgn-two-results"),
        Time => say("pgn-bad-time"),
        ClockChanges => say("pgn-bad-clock-changes"),
    };
    message.with("token", quoted(token))
}

pub fn bad_fen(cause: &FenError) -> Message {
    say("fen-invalid").with("cause", fen_cause(cause))
}

pub fn fen_cause(cause: &FenError) -> Message {
    use FenError::*;
    match *cause {
        TooLong => {
            say("fen-too-long").with("limit", fen::MAX_BYTES).with("epd-limit", fen::MAX_EPD_BYTES)
        }
        RankCount(count) => say("fen-rank-count").with("count", count),
        RankLength { rank, squares } => {
            say("fen-rank-length").with("rank", rank.to_u32() + 1).with("count", squares)
        }
        BoardCharacter(c) => say("fen-board-character").with("text", format!("{c:?}")),
        PocketCharacter(c) => say("fen-pocket-character").with("text", format!("{c:?}")),
        Checks(ref text) => say("fen-checks").with("text", quoted(text)),
        Turn(ref text) => say("fen-turn").with("text", quoted(text)),
        Castling(ref text) => say("fen-castling").with("text", quoted(text)),
        EnPassant(ref text) => say("fen-en-passant").with("text", quoted(text)),
        Trailing(ref text) => say("fen-trailing").with("text", quoted(text)),
        Counter { name, ref text } => {
            let message = match name {
                fen::Counter::HalfmoveClock => say("fen-halfmove-clock"),
                fen::Counter::MoveNumber => say("fen-move-number"),
            };
            message.with("text", quoted(text)).with("limit", fen::MAX_COUNTER)
        }
        Kings { color, count } => say("fen-kings").with("side", color).with("count", count),
        TooManyMen { color, count, limit } => {
            say("fen-too-many-men").with("side", color).with("count", count).with("limit", limit)
        }
        MoreThanASet { letter, count, limit } => say("fen-more-than-a-set")
            .with("letter", letter.to_string())
            .with("count", count)
            .with("limit", limit),
        Blank => say("fen-blank"),
        OtherVariant => say("fen-other-variant"),
        NoTurn => say("fen-no-turn"),
        NoCastling => say("fen-no-castling"),
        Chess960Rights => say("fen-chess960-rights"),
        PawnOnEndRank => say("fen-pawn-on-end-rank"),
        WaitingSideInCheck => say("fen-waiting-side-in-check"),
        ImpossibleCheck => say("fen-impossible-check"),
        LastMoverGone => say("fen-last-mover-gone"),
        NoHorde => say("fen-no-horde"),
        UnpromotedPawn => say("fen-unpromoted-pawn"),
        TwoWinners => say("fen-two-winners"),
        PawnInRace => say("fen-pawn-in-race"),
        RaceWasOver => say("fen-race-was-over"),
        HillWasTaken => say("fen-hill-was-taken"),
    }
}
