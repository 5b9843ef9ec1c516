//! The typed functions meet the limits of the service, and search on any thread.

use chess_arbiter::{Code, proto::*};

#[test]
fn a_typed_request_is_checked_as_any_other() {
    let adjudicate = |game: Game| {
        let request = AdjudicateRequest { game: Some(game.into()), ..Default::default() };
        let error = chess_arbiter::adjudicate(&request).unwrap_err();
        (error.code(), error.field().map(String::from))
    };
    let invalid = |field: &str| (Code::InvalidArgument, Some(field.to_owned()));
    assert_eq!(adjudicate(Game { variant: 99, ..Default::default() }), invalid("game.variant"));
    let moves = vec!["e4".into(); 20_001];
    assert_eq!(adjudicate(Game { moves, ..Default::default() }), invalid("game.moves"));
    let fen = " ".repeat(5 << 20);
    assert_eq!(adjudicate(Game { fen, ..Default::default() }), (Code::ResourceExhausted, None));
}

#[test]
fn a_search_needs_no_deep_stack_of_its_caller() {
    let fen = "BbK1kb2/b1p1p1p1/1pP1P1P1/1P6/8/1B6/1b6/1B6 b - -".into();
    let game = Some(Box::new(Game { fen, ..Default::default() }));
    let request = AnalyzeWinnabilityRequest { game, player: Color::White.into() };
    let caller = std::thread::Builder::new().stack_size(256 << 10);
    let answer = caller.spawn(move || chess_arbiter::analyze_winnability(&request)).unwrap();
    assert_eq!(answer.join().unwrap().unwrap().winnability(), Winnability::Winnable);
}
