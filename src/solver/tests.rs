use shakmaty::{Color::Black, Color::White, Move};

use super::*;
use crate::rules::{
    fen,
    prover::{Declined, Prover},
    testing::{START, chess as position},
    variant::{GameKind, Variant},
};

fn chess960(fen: &str) -> Chess {
    fen::read(fen, GameKind::CHESS960).unwrap().as_chess().unwrap().clone()
}

/// The line in `answer`, once it is seen to be legal and to end in mate by `winner`.
#[track_caller]
fn mating_line(start: &Chess, winner: Color, answer: Winnability) -> Vec<Move> {
    let Winnability::Winnable(line) = answer else {
        panic!("{answer:?} for {winner} in {}", fen::write(start));
    };
    let end = line.iter().fold(start.clone(), |position, &m| position.play(m).unwrap());
    assert_eq!(end.outcome().winner(), Some(winner));
    line
}

#[track_caller]
fn helpmate(start: &Chess, winner: Color) -> Vec<Move> {
    mating_line(start, winner, winnability(start, winner))
}

#[track_caller]
fn assert_dead(position: &Chess) {
    for winner in Color::ALL {
        assert_eq!(winnability(position, winner), Winnability::Unwinnable, "{winner}");
    }
}

#[test]
fn helpmates_end_in_mate() {
    for fen in [START, "4k2r/8/8/8/8/8/8/1N2K3 b k -", "8/8/4k3/7p/8/4P3/4K3/8 w - -"] {
        for winner in Color::ALL {
            helpmate(&position(fen), winner);
        }
    }
}

#[test]
fn a_finished_game_is_won_by_its_winner_alone() {
    let mate = position("6rk/5Npp/8/8/8/8/8/7K b - -");
    assert_eq!(helpmate(&mate, White), []);
    assert_eq!(winnability(&mate, Black), Winnability::Unwinnable);
    assert_dead(&position("k7/P7/1K6/8/8/8/8/8 b - -"));
}

#[test]
fn en_passant_can_be_the_last_way_through() {
    for (with, without) in [
        (
            "4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 b - b3",
            "4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 b - -",
        ),
        (
            "4k3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/8/4K3 w - h6",
            "4k3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/8/4K3 w - -",
        ),
    ] {
        for winner in Color::ALL {
            let start = position(with);
            assert!(helpmate(&start, winner)[0].is_en_passant());
            assert!(mating_line(&start, winner, engine::ask(&start, winner))[0].is_en_passant());
        }
        assert_dead(&position(without));
    }
}

#[test]
fn chess960_castling_can_be_the_last_way_through() {
    for fen in ["k7/8/8/8/8/4p1p1/3pP1P1/5KRB w G -", "5krb/3Pp1p1/4P1P1/8/8/8/8/K7 b g -"] {
        for winner in Color::ALL {
            let start = chess960(fen);
            assert!(helpmate(&start, winner)[0].is_castle());
            assert_eq!(engine::ask(&start, winner), Winnability::Unwinnable);
            let by_castling = chess960::winnability_by_castling(&start, winner);
            assert!(mating_line(&start, winner, by_castling)[0].is_castle());
        }
    }
    assert_dead(&chess960("k7/8/8/8/8/4p1p1/3pP1P1/5KRB w - -"));
}

#[test]
fn chess960_castling_may_come_later_in_the_line() {
    let start = chess960("6k1/8/8/8/8/8/8/RB3K2 w A -");
    let line = mating_line(&start, White, chess960::winnability_by_castling(&start, White));
    assert!(line[2].is_castle());
}

#[test]
fn a_chess960_right_that_cannot_be_used_changes_nothing() {
    assert_dead(&chess960("3k4/8/8/8/8/p1p1p1p1/P1P1P1P1/RB3K2 w A -"));
}

#[test]
fn a_spread_of_chess960_starts_is_winnable() {
    for number in (0..960).step_by(37) {
        for winner in Color::ALL {
            let start =
                fen::chess960_start(number, Variant::Standard).unwrap().as_chess().unwrap().clone();
            helpmate(&start, winner);
            mating_line(&start, winner, engine::ask(&start, winner));
        }
    }
}

#[test]
fn sixteen_men_with_two_en_passant_captures_fit_the_solvers_buffer() {
    let crowded = position("7k/8/8/2PpP3/8/NNNN1NNN/8/NNNKNNN1 w - d6");
    assert_eq!(crowded.board().white().count(), 16);
    assert_eq!(crowded.en_passant_moves().len(), 2);
    for winner in Color::ALL {
        mating_line(&crowded, winner, engine::ask(&crowded, winner));
    }
}

#[test]
fn a_mate_reported_without_its_line_is_found_again() {
    let smothered = position("4r2k/6pp/7N/3Q4/8/8/8/K7 w - -");
    let line = mating_line(&smothered, White, engine::mate_by_checks(&smothered, White));
    assert_eq!(line.len(), 3);
    assert_eq!(engine::mate_by_checks(&Chess::new(), White), Winnability::Undetermined);
}

#[test]
fn a_walk_proves_unwinnable_only_what_it_saw_whole() {
    let locked = position("3k4/8/8/8/8/p1p1p1p1/P1P1P1P1/RB3K2 w - -");
    assert_eq!(walk(&locked, White, |_| Guidance::Follow), Winnability::Unwinnable);
    assert_eq!(walk(&locked, White, |_| Guidance::Skip), Winnability::Undetermined);

    let open = position("7k/8/8/8/8/8/PPPP4/KNB5 w - -");
    assert_eq!(walk(&open, White, |_| Guidance::Follow), Winnability::Undetermined);
}

#[test]
fn the_guided_search_agrees_with_the_solver_along_random_games() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut winnable, mut unwinnable) = (0, 0);
    for fen in [START, "k7/Pp1p4/1P6/8/8/6p1/3P2Pp/7K w - -", "8/8/4k3/7p/8/4P3/4K3/8 w - -"] {
        let next = |from: &Chess| from.clone().play(random.choice(from.legal_moves())?).ok();
        for position in std::iter::successors(Some(position(fen)), next).take(200).step_by(5) {
            for winner in Color::ALL {
                match guided::search(&position, winner, 8_000).0 {
                    Winnability::Undetermined => {}
                    Winnability::Unwinnable => {
                        assert_eq!(engine::ask(&position, winner), Winnability::Unwinnable);
                        unwinnable += 1;
                    }
                    answer => {
                        mating_line(&position, winner, answer);
                        winnable += 1;
                    }
                }
            }
        }
    }
    assert!(winnable > 50 && unwinnable > 0, "{winnable}, {unwinnable}");
}

#[test]
fn a_call_that_must_be_quick_gets_a_few_searches_and_repeats_none() {
    let hard = |rank| position(&format!("BbK1kb2/b1p1p1p1/1pP1P1P1/1P6/8/8/1b6/{rank} b - -"));
    let searcher = Searcher::quick_only();
    assert_eq!(searcher.winnability(&hard("1B6"), White), Err(Declined));
    let answers = ["3B4", "5B2", "7B", "1B6"].map(|it| searcher.quick_helpmate(&hard(it), White));
    assert_eq!(answers, [Ok(Vec::new()), Ok(Vec::new()), Err(Declined), Ok(Vec::new())]);
}
