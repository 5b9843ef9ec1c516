use std::collections::{BTreeSet, HashSet};

use shakmaty::{Bitboard, CastlingSide, Rank, Role, Square};

use super::{
    check::{Definitions, check},
    locale::{BUILT_IN, ENGLISH},
    message::Value,
    *,
};
use crate::{
    api::{encode, enums::Mirrored, proto},
    pgn::Disagreement,
    rules::{
        fen::{self, FenError},
        history,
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
        YourTurn,
        MoveIsHidden,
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
        RankLength { rank: Rank::First, squares: 9 },
        Counter { name: fen::Counter::HalfmoveClock, text: "x".into() },
        Counter { name: fen::Counter::MoveNumber, text: "y".into() },
        TooManyMen { color, count: 17, limit: 16 },
        WaitingSideInCheck,
        ImpossibleCheck,
    ];
    let illegal = IllegalMove { ply: 0, rejection: Rejection::GameOver };
    let others = [
        illegal,
        UnknownToken,
        NullMove,
        LateStart,
        WrongSide(color),
        NoBoard,
        OneBoard,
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
        NullMoveInCheck,
        NoGame,
        NumberWithoutMove,
        AfterResult,
        UnclosedComment,
        UnclosedVariation,
        NothingToClose,
        TooDeep,
        RepeatedTag,
        TooManyTags,
        Problem::TooLong(history::TooLong::Moves),
        Problem::TooLong(history::TooLong::Counter),
        Variant,
    ];
    positions.map(Fen).into_iter().chain(others).collect()
}

fn samples(role: Role) -> Vec<Message> {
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
    let no_shows = Color::ALL.map(|color| Outcome::draw(Termination::NoShow).by(color));
    let fault = |problem| Fault { line: 2, token: "x", problem };
    (outcomes.chain(wins).chain(no_shows).map(|outcome| play::ending(&outcome)))
        .chain(Color::ALL.map(|it| play::verdict(&Outcome::draw(Termination::Agreement), Some(it))))
        .chain(turns.map(|(color, in_check)| play::turn(color, in_check)))
        .chain(rejections(role).iter().map(play::rejection))
        .chain(findings.map(|finding| records::finding(&finding)))
        .chain(problems().into_iter().map(|problem| records::cut(&fault(problem))))
        .chain([
            records::fault(&fault(Problem::NoGame)),
            records::reads_with("--notation", &["es", "it"]),
            records::bad_fen(&FenError::Blank),
        ])
        .collect()
}

fn sentences(code: &str, role: Role) -> Vec<String> {
    let language = Language::known(code).unwrap();
    samples(role).iter().map(|message| language.format(message)).collect()
}

fn ids_in_the_source() -> BTreeSet<&'static str> {
    [include_str!("message.rs"), include_str!("play.rs"), include_str!("records.rs")]
        .iter()
        .flat_map(|source| source.split("say(\"").skip(1))
        .filter_map(|rest| rest.split('"').next())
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
fn the_code_gives_each_message_the_arguments_that_english_uses() {
    let english = Definitions::of(&[ENGLISH.text]).unwrap();
    let (mut waiting, mut sampled) = (samples(Role::Rook), BTreeSet::new());
    while let Some(Message { id, arguments }) = waiting.pop() {
        let given: BTreeSet<_> = arguments.iter().map(|(name, _)| *name).collect();
        assert_eq!(given, english.needs(id).unwrap().variables, "{id}");
        sampled.insert(id);
        waiting.extend(arguments.into_iter().filter_map(|(_, value)| match value {
            Value::Phrase(phrase) => Some(phrase),
            _ => None,
        }));
    }
    assert_eq!(sampled, ids_in_the_source(), "every message needs a sample");
}

#[test]
fn each_built_in_language_has_every_message_and_argument_and_nothing_else() {
    let english = Definitions::of(&[ENGLISH.text]).unwrap();
    for source in BUILT_IN {
        let (code, own) = (&source.code, Definitions::of(&[source.text]).unwrap());
        check(Language::known(code).unwrap().locale()).unwrap();
        let mut used = BTreeSet::new();
        for id in ids_in_the_source() {
            let needs = own.needs(id).unwrap_or_else(|flaw| panic!("{code}: {}", flaw.cause));
            assert_eq!(needs.variables, english.needs(id).unwrap().variables, "{code}: {id}");
            used.extend(needs.definitions);
        }
        assert_eq!(own.0.keys().find(|id| !used.contains(*id)), None, "unused in {code}");
    }
}

#[test]
fn each_language_has_a_sentence_of_its_own_for_everything() {
    let mut seen = HashSet::new();
    for source in BUILT_IN {
        for sentence in sentences(&source.code, Role::Rook) {
            assert!(sentence.len() > 4 && sentence.ends_with('.'), "{sentence}");
            assert!(!sentence.contains(['{', '\n']) && !sentence.contains("  "), "{sentence}");
            let has_isolates = sentence.contains(|c| ('\u{2066}'..='\u{2069}').contains(&c));
            assert!(source.code == "ar" || !has_isolates, "{sentence}");
            assert!(seen.insert(sentence.clone()), "{sentence}");
        }
    }
}

#[test]
fn arabic_has_latin_letters_only_inside_isolates() {
    for sentence in Role::ALL.into_iter().flat_map(|role| sentences("ar", role)) {
        assert_eq!(sentence.matches('\u{2066}').count(), sentence.matches('\u{2069}').count());
        let outside: String = sentence.split(['\u{2066}', '\u{2069}']).step_by(2).collect();
        assert!(!outside.contains(|c: char| c.is_ascii_alphabetic()), "{sentence}");
        assert!(outside.contains(|c| ('ا'..='ي').contains(&c)), "{sentence}");
    }
}

#[test]
fn sentences_agree_in_gender() {
    for (code, role, expected) in [
        ("ar", Role::Rook, "ليس لديك قلعة تستطيع لعب"),
        ("ar", Role::Queen, "ليس لديك وزير يستطيع لعب"),
        ("de", Role::Pawn, "keinen Bauern, der"),
        ("de", Role::Rook, "keinen Turm, der"),
        ("de", Role::Queen, "keine Dame, die"),
        ("es", Role::Rook, "ninguna torre"),
        ("es", Role::Bishop, "ningún alfil"),
        ("fr", Role::Queen, "aucune dame"),
        ("fr", Role::Knight, "aucun cavalier"),
        ("pt", Role::Rook, "nenhuma torre"),
        ("pt", Role::King, "nenhum rei"),
    ] {
        let rejection = Rejection::NoPiece { role: Some(role), square: None };
        let sentence = Language::from_code(code).rejection(&rejection);
        assert!(sentence.contains(expected), "{sentence}");
    }
}

#[test]
fn sentences_agree_in_number() {
    for (code, plies_to_wait, expected) in [
        ("en", 1, "the next move"),
        ("en", 21, "21 more moves"),
        ("de", 1, "dem nächsten Zug"),
        ("es", 2, "2 jugadas"),
        ("fr", 1, "le prochain coup"),
        ("pt", 2, "2 lances"),
    ] {
        let rejection = Rejection::DrawOfferTooSoon { plies_to_wait };
        let sentence = Language::from_code(code).rejection(&rejection);
        assert!(sentence.contains(expected), "{sentence}");
    }
}

#[test]
fn arabic_agrees_in_gender_and_number() {
    let say = |rejection| Language::from_code("ar").rejection(&rejection);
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
fn a_code_chooses_the_closest_language() {
    for (codes, chosen) in [
        (&["ar", "ar-SA", "AR_eg", " ar "][..], "ar"),
        (&["es-AR", "es-419", "es_MX.UTF-8"], "es"),
        (&["", "en", "en-GB", "arn", "e", "é", "it-FR"], "en"),
    ] {
        for code in codes {
            assert_eq!(Language::from_code(code).code(), chosen, "{code}");
        }
    }
}
