//! The time spent in `api`, with no transport: `cargo bench`.

use std::hint::black_box;

use chess_arbiter::{Format, proto};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use prost::Message;
use shakmaty::{Chess, EnPassantMode, Position, fen::Fen, uci::UciMove};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Enough that the processor cannot learn their branches by heart.
const GAMES: u64 = 1000;
const PLIES: usize = 40;

fn call(rpc: &str, request: &[u8]) -> Vec<u8> {
    chess_arbiter::call(rpc, Format::Protobuf, black_box(request)).expect("a valid request")
}

/// The request for the move after `PLIES` of a random timed game, if it lasts that long.
fn midgame(seed: u64) -> Option<proto::ApplyMoveRequest> {
    let mut random = fastrand::Rng::with_seed(seed);
    let started = call("NewGame", &[]);
    let mut game = proto::NewGameResponse::decode(&started[..]).ok()?.game;
    let mut position = Chess::new();
    loop {
        let m = random.choice(position.legal_moves())?;
        position.play_unchecked(m);
        let elapsed =
            proto::Duration { seconds: random.i64(0..9), nanos: random.i32(0..1000) * 1_000_000 };
        let request = proto::ApplyMoveRequest {
            game,
            r#move: UciMove::from_standard(m).to_string(),
            time: Some(proto::apply_move_request::Time::Elapsed(elapsed)),
            ..Default::default()
        };
        let reply = call("ApplyMove", &request.encode_to_vec());
        let reply = proto::ApplyMoveResponse::decode(&reply[..]).ok()?;
        reply.r#move?;
        if request.game.as_ref()?.moves.len() == PLIES {
            return Some(request);
        }
        game = reply.game;
    }
}

fn forty_plies(criterion: &mut Criterion) {
    let requests: Vec<_> = (0..GAMES).filter_map(midgame).collect();
    let mut group = criterion.benchmark_group("ApplyMove at 40 plies");
    for detail in [proto::MoveDetail::None, proto::MoveDetail::Uci, proto::MoveDetail::Full] {
        let encode = |request: &proto::ApplyMoveRequest| {
            proto::ApplyMoveRequest { move_detail: detail.into(), ..request.clone() }
                .encode_to_vec()
        };
        let encoded: Vec<_> = requests.iter().map(encode).collect();
        let mut in_turn = encoded.iter().cycle();
        group.bench_function(format!("{detail:?}"), |bencher| {
            bencher.iter(|| in_turn.next().map(|request| call("ApplyMove", request)));
        });
    }

    let mut in_turn = requests.iter().cycle();
    group.bench_function("shakmaty alone", |bencher| {
        bencher.iter(|| in_turn.next().and_then(chess_alone));
    });
}

/// For comparison: the replay, two FENs and the legal moves, with no protobuf, clock or verdict.
fn chess_alone(request: &proto::ApplyMoveRequest) -> Option<usize> {
    let mut position = Chess::new();
    for texts in [&request.game.as_ref()?.moves[..], std::slice::from_ref(&request.r#move)] {
        for text in texts {
            let m = UciMove::from_ascii(text.as_bytes()).ok()?.to_move(&position).ok()?;
            position.play_unchecked(m);
        }
        let mut fen = Vec::with_capacity(96);
        Fen::from_position(&position, EnPassantMode::Legal).append_ascii_to(&mut fen);
        black_box(fen);
    }
    Some(position.legal_moves().len())
}

/// The worst case for repetition: every position can still recur, and the start does so on every
/// fourth ply, but no run of laps is ever played twice in a row.
fn shuffling(plies: usize) -> Vec<u8> {
    const LAPS: [[&str; 4]; 3] = [
        ["g1f3", "g8f6", "f3g1", "f6g8"],
        ["b1c3", "b8c6", "c3b1", "c6b8"],
        ["g1h3", "g8h6", "h3g1", "h6g8"],
    ];
    let parity = |n: usize| n.count_ones() as usize % 2;
    let moves = (0..plies / 4).flat_map(|lap| LAPS[1 + parity(lap + 1) - parity(lap)]);
    let game = proto::Game { moves: moves.map(String::from).collect(), ..Default::default() };
    proto::AdjudicateRequest { game: Some(game.into()), ..Default::default() }.encode_to_vec()
}

fn long_histories(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("Adjudicate by plies");
    for plies in [200, 2_000, 20_000] {
        let request = shuffling(plies);
        group.throughput(Throughput::Elements(plies as u64));
        group.bench_function(BenchmarkId::from_parameter(plies), |bencher| {
            bencher.iter(|| call("Adjudicate", &request));
        });
    }
}

criterion_group!(benches, forty_plies, long_histories);
criterion_main!(benches);
