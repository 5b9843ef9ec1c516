use std::collections::HashSet;

use shakmaty::{Bitboard, CastlingSide, Role, Square};

use super::*;
use crate::{
    api::{encode, enums::Mirrored, proto},
    pgn::Disagreement,
    rules::{
        fen::FenError,
        outcome::{GameResult, Termination},
    },
};

fn rejections(role: Role) -> Vec<Rejection> {
    use Rejection::*;
    let (square, squares) = (Square::E4, Bitboard::from(Square::E4));
    let readings = vec!["Nbd2".parse().unwrap(), "Nfd2".parse().unwrap()];
    vec![
        GameOver,
        Duplicate,
        TakeBackNotAllowed,
        Stale,
        TimeExpired,
        NotYourTurn,
        UnreadableMove,
        AmbiguousMove { origins: squares, readings },
        NoPiece { role: None, square: Some(square) },
        NoPiece { role: Some(role), square: Some(square) },
        NoPiece { role: Some(role), square: None },
        OpponentPiece { role, square },
        OwnPieceOnTarget { role, square },
        UnreachableSquare { role, to: square },
        PathBlocked { role, blocker: square },
        KingInCheck { attackers: squares, already_in_check: true },
        KingInCheck { attackers: squares, already_in_check: false },
        CastlingRightLost { side: CastlingSide::KingSide },
        CastlingBlocked { blockers: squares },
        CastlingThroughCheck { attackers: squares },
        EnPassantUnavailable { pawn: square },
        PromotionRequired { square, may_be_king: false },
        PromotionRequired { square, may_be_king: true },
        PromotionInvalid { square, may_be_king: false },
        PromotionInvalid { square, may_be_king: true },
        NoCastling,
        CaptureRequired { capturers: squares },
        NotInPocket { role },
        DropOnPiece { square },
        PawnDropOnEndRank { square },
        OwnKingExplodes { king: squares },
        CheckForbidden { king: squares },
        DrawAlreadyOffered,
        DrawOfferLimit { limit: 0 },
        DrawOfferLimit { limit: 3 },
        DrawOfferTooSoon { plies_to_wait: 21 },
        NoDrawOffer,
        NoClaim,
        NothingToTakeBack,
        NoTakeBackOffer,
        TakeBackOfferStands,
        Paused,
        NotPaused,
        AbortTooLate,
        BerserkUnavailable,
    ]
}

fn problems() -> Vec<Problem> {
    use FenError::*;
    use Problem::*;
    let (text, color) = (String::from("x"), Color::White);
    let positions = [
        FenError::TooLong,
        Blank,
        RankCount(7),
        BoardCharacter('x'),
        OtherVariant,
        MoreThanASet { letter: 'Q', count: 3, limit: 2 },
        PocketCharacter('K'),
        Checks(text.clone()),
        LastMoverGone,
        NoHorde,
        UnpromotedPawn,
        TwoWinners,
        PawnInRace,
        RaceWasOver,
        HillWasTaken,
        NoTurn,
        Turn(text.clone()),
        FenError::NoCastling,
        Castling(text.clone()),
        Chess960Rights,
        EnPassant(text.clone()),
        Trailing(text),
        Kings { color, count: 2 },
        PawnOnEndRank,
    ];
    let illegal = IllegalMove { ply: 0, rejection: Rejection::GameOver };
    let others = [
        illegal,
        UnknownToken,
        NullMove,
        LateStart,
        WrongSide(color),
        LetterOrGlyph,
        Rules,
        RunawayComment,
        NothingToReplace,
        TooManyNodes,
        MalformedTag,
        TooLarge,
        NoFen,
        Result,
        TwoResults,
        Time,
        ClockChanges,
    ];
    positions.map(Fen).into_iter().chain(others).collect()
}

fn sentences(language: Language, role: Role) -> Vec<String> {
    let terminations = (1..).map_while(|number| proto::Termination::try_from(number).ok());
    let outcomes = terminations.filter_map(Termination::from_proto).map(|termination| {
        let aborted = termination == Termination::Aborted;
        Outcome::new(if aborted { GameResult::Aborted } else { GameResult::Draw }, termination)
    });
    let wins = Color::ALL.map(|color| Outcome::new(GameResult::Win(color), Termination::Checkmate));
    let turns = Color::ALL.into_iter().flat_map(|color| [(color, false), (color, true)]);
    let kinds = (1..).map_while(|number| proto::FindingKind::try_from(number).ok());
    let findings = kinds.filter_map(Disagreement::from_proto).map(|kind| Finding {
        ply: 0,
        kind,
        ruling: Outcome::draw(Termination::Stalemate),
    });
    (outcomes.chain(wins).map(|outcome| language.outcome(&outcome)))
        .chain(
            Color::ALL.map(|it| language.verdict(&Outcome::draw(Termination::Agreement), Some(it))),
        )
        .chain(Color::ALL.map(|it| language.outcome(&Outcome::draw(Termination::NoShow).by(it))))
        .chain(findings.map(|finding| language.finding(&finding)))
        .chain(
            problems()
                .into_iter()
                .map(|problem| language.cut(&Fault { line: 2, token: "x", problem })),
        )
        .chain([language.reads_in(&["es", "it"])])
        .chain(turns.map(|(color, in_check)| language.turn(color, in_check).into()))
        .chain(rejections(role).iter().map(|rejection| language.rejection(rejection)))
        .collect()
}

#[test]
fn every_reason_of_the_proto_has_a_sample_here() {
    let sampled: HashSet<i32> = rejections(Role::Rook)
        .iter()
        .map(|rejection| encode::rejection(rejection, Language::English).reason)
        .collect();
    let known = (1..).take_while(|&number| proto::RejectionReason::try_from(number).is_ok());
    assert_eq!(sampled, known.collect());
}

#[test]
fn each_language_has_a_sentence_of_its_own_for_everything() {
    for language in [Language::English, Language::Arabic] {
        let sentences = sentences(language, Role::Rook);
        assert!(sentences.iter().all(|sentence| sentence.len() > 4 && sentence.ends_with('.')));
        assert_eq!(sentences.iter().collect::<HashSet<_>>().len(), sentences.len());
    }
}

#[test]
fn arabic_has_latin_letters_only_inside_isolates() {
    for sentence in Role::ALL.into_iter().flat_map(|role| sentences(Language::Arabic, role)) {
        assert_eq!(sentence.matches('\u{2066}').count(), sentence.matches('\u{2069}').count());
        let outside: String = sentence.split(['\u{2066}', '\u{2069}']).step_by(2).collect();
        assert!(!outside.contains(|c: char| c.is_ascii_alphabetic()), "{sentence}");
        assert!(outside.contains(|c| ('ا'..='ي').contains(&c)), "{sentence}");
    }
}

#[test]
fn arabic_agrees_in_gender_and_number() {
    let say = |rejection| Language::Arabic.rejection(&rejection);
    let unreachable = |role| say(Rejection::UnreachableSquare { role, to: Square::E4 });
    assert!(unreachable(Role::Rook).starts_with("لا تستطيع القلعة"));
    assert!(unreachable(Role::Queen).starts_with("لا يستطيع الوزير"));
    for (plies_to_wait, expected) in [
        (1, "بعد نصف نقلة واحدة."),
        (2, "بعد نصفَي نقلة."),
        (10, "10 أنصاف نقلات."),
        (11, "11 نصف نقلة."),
        (103, "103 أنصاف نقلات."),
    ] {
        assert!(say(Rejection::DrawOfferTooSoon { plies_to_wait }).ends_with(expected));
    }
}

#[test]
fn only_arabic_codes_choose_arabic() {
    for code in ["ar", "ar-SA", "AR_eg", " ar "] {
        assert_eq!(Language::from_code(code), Language::Arabic);
    }
    for code in ["", "en", "arn", "es-AR"] {
        assert_eq!(Language::from_code(code), Language::English);
    }
}
