//! Fog of war tells a player nothing but what they see.

use fastrand::Rng;
use serde_json::{Value, json};
use shakmaty::{Board, Color, Role, Square};

use crate::common::{Format, assert_refused, both, call, with};

const FOG: &str = "VARIANT_FOG_OF_WAR";

fn ask(route: &str, game: &Value, request: Value) -> Value {
    let everything = json!({
        "game": game, "elapsed": "1s", "moveDetail": "MOVE_DETAIL_FULL", "includeHistory": true,
        "includeActions": true, "includeOpening": true, "includePremoves": true,
    });
    call(Format::Json, route, &with(everything, request))
}

/// All that the player is sent, or `None` if a rule has ended the game.
fn sent_to(player: Color, mut reply: Value) -> Option<Value> {
    assert!(reply.get("error").is_none(), "{reply}");
    reply["views"][(!player).to_string()].take();
    reply["game"].take().get("outcome").is_none().then_some(reply)
}

fn moves_in(view: &Value) -> Vec<String> {
    let of_piece = |it: &Value| {
        let (from, promotion) =
            (it["fromSquare"].as_str().unwrap(), if it["promotes"] == true { "q" } else { "" });
        let targets = it["toSquares"].as_array().unwrap().iter();
        Vec::from_iter(targets.map(|to| format!("{from}{}{promotion}", to.as_str().unwrap())))
    };
    view["destinations"].as_array().unwrap().iter().flat_map(of_piece).collect()
}

/// The FEN with the opponent's hidden men moved, changed or taken away, and another count of quiet plies.
fn with_other_secrets(fen: &str, player: Color, view: &Value, random: &mut Rng) -> String {
    let seen = view["visibleSquares"].as_array().unwrap();
    let hidden =
        Vec::from_iter(Square::ALL.into_iter().filter(|it| !seen.contains(&it.to_string().into())));
    let mut fields = Vec::from_iter(fen.split(' ').map(String::from));
    let mut board: Board = fields[0].parse().unwrap();
    for _ in 0..random.u8(1..6) {
        let Some(from) = random
            .choice(Vec::from_iter(hidden.iter().filter(|&&it| board.piece_at(it).is_some())))
        else {
            break;
        };
        let (man, to) = (board.remove_piece_at(*from).unwrap(), *random.choice(&hidden).unwrap());
        let role = if man.role == Role::King {
            man.role
        } else {
            random.choice(&Role::ALL[..5]).copied().unwrap()
        };
        let place = if board.piece_at(to).is_none() && random.bool() { to } else { *from };
        if role == Role::King || random.u8(..5) > 0 {
            board.set_piece_at(place, role.of(!player));
        }
    }
    (fields[0], fields[4]) =
        (board.to_string(), random.choice(["0", "7", "99", "120"]).unwrap().into());
    fields.join(" ")
}

fn any_text(view: &Value, random: &mut Rng) -> String {
    let mut square = || random.choice(Square::ALL).unwrap().to_string();
    let (from, to) = (square(), square());
    let own = random.choice(moves_in(view)).unwrap_or_default();
    let near = |it: &str| {
        let at: Square = it.get(2..4).unwrap_or("e4").parse().unwrap();
        Vec::from_iter(shakmaty::attacks::king_attacks(at).into_iter().map(|it| it.to_string()))
    };
    let beyond = random.choice(near(&own)).unwrap();
    let (piece, file) = (random.choice(["K", "Q", "R", "B", "N", "C", "b"]).unwrap(), &from[..1]);
    random
        .choice([
            format!("{from}{to}"),
            format!("{}{beyond}", own.get(..2).unwrap_or("")),
            own.clone(),
            beyond.clone(),
            format!("{piece}{to}"),
            format!("{piece}x{beyond}"),
            format!("{file}x{beyond}"),
            format!("{piece}{from}{to}"),
            "O-O".into(),
            "O-O-O".into(),
        ])
        .unwrap()
}

#[test]
fn two_games_that_look_the_same_give_the_same_answers() {
    let (mut pairs, mut reasons) = (0, std::collections::BTreeSet::new());
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let rules = json!({ "ruleset": (["RULESET_HOUSE", "RULESET_FIDE", "RULESET_LICHESS"][seed as usize % 3]) });
        let number = (seed % 4 == 3).then(|| random.u16(..960));
        let mut reply =
            both("new-game", json!({ "variant": FOG, "rules": rules, "chess960Number": number }));
        for _ in 0..60 {
            let mover = Color::from_white(reply["status"]["turn"] == "COLOR_WHITE");
            let player = if random.u8(..4) == 0 { !mover } else { mover };
            let (name, view) = (
                format!("COLOR_{}", player.to_string().to_uppercase()),
                &reply["views"][player.to_string()],
            );
            let at = |fen: &str| {
                let clock = json!({ "whiteRemaining": "60s", "blackRemaining": "60s" });
                let offers =
                    json!({ "whiteMade": 1, "blackMade": 1, "whiteLastPly": 9, "blackLastPly": 9 });
                json!({ "variant": FOG, "chess960": number.is_some(), "rules": rules, "fen": fen, "clock": clock, "drawOffers": offers })
            };
            let fen = reply["game"]["fen"].as_str().unwrap();
            let games = [at(fen), at(&with_other_secrets(fen, player, view, &mut random))];
            let [one, other] = games.each_ref().map(|game| ask("adjudicate", game, json!({})));
            let looks = |it: &Value| it["views"][player.to_string()].clone();
            if other.get("error").is_none() && looks(&one) == looks(&other) {
                let act = |action: &str| json!({ "action": format!("PLAYER_ACTION_{action}"), "player": name });
                let mut requests = vec![
                    ("legal-moves", json!({})),
                    ("apply-action", act("OFFER_DRAW")),
                    ("apply-action", act("CLAIM_DRAW")),
                ];
                for _ in 0..6 {
                    let text = any_text(view, &mut random);
                    requests.push(("apply-move", json!({ "move": text, "player": name })));
                    requests.push(match random.u8(..3) {
                        0 => (
                            "apply-action",
                            with(act("CLAIM_DRAW"), json!({ "intendedMove": text })),
                        ),
                        1 => (
                            "apply-action",
                            with(
                                act("SET_PREMOVES"),
                                json!({ "lines": [{ "moves": ["*", text] }] }),
                            ),
                        ),
                        _ => (
                            "apply-action",
                            with(
                                act("SET_PREMOVES"),
                                json!({ "lines": [{ "moves": [text, "a2a3"] }] }),
                            ),
                        ),
                    });
                }
                for (route, request) in requests {
                    let sent = games
                        .each_ref()
                        .map(|game| sent_to(player, ask(route, game, request.clone())));
                    let [Some(mut one), Some(mut other)] = sent else { continue };
                    // A move that is played may show what was hidden.
                    if one.get("move").is_some() {
                        (one["views"], other["views"]) = (Value::Null, Value::Null);
                    }
                    assert_eq!(one, other, "{request} in {games:?}");
                    reasons.insert(one["rejection"]["reason"].to_string());
                }
                pairs += 1;
            }
            let m = random.choice(moves_in(&reply["views"][mover.to_string()])).unwrap();
            reply = ask("apply-move", &reply["game"], json!({ "move": m }));
            assert!(reply.get("rejection").is_none(), "{m}: {reply}");
            if reply["game"].get("outcome").is_some() {
                break;
            }
        }
    }
    assert!(pairs > 200 && reasons.len() > 12, "{pairs} {reasons:?}");
}

#[test]
fn a_pawn_learns_nothing_of_its_neighbours() {
    let alone = "4k3/8/8/4P3/8/8/8/4K3 w - - 0 9";
    for text in ["exd6", "e5d6", "d5d4", "Pd5d4"] {
        let [one, other] = [alone, &alone.replace("4P3", "3pP3")].map(|fen| {
            sent_to(
                Color::White,
                ask("apply-move", &json!({ "variant": FOG, "fen": fen }), json!({ "move": text })),
            )
        });
        assert!(one.is_some() && one == other, "{text}");
    }
}

#[test]
fn a_premove_is_played_in_the_fog_and_told_to_its_player_alone() {
    let set = json!({ "action": "PLAYER_ACTION_SET_PREMOVES", "player": "COLOR_BLACK", "lines": [{ "moves": ["*", "e5"] }] });
    let game = ask("apply-action", &json!({ "variant": FOG }), set)["game"].take();
    let reply = ask("apply-move", &game, json!({ "move": "a3" }));
    assert_eq!(
        [&reply["status"]["ply"], &reply["views"]["black"]["lastMove"]],
        [&json!(2), &json!("e7e5")]
    );
    assert!(!sent_to(Color::White, reply).unwrap().to_string().contains("e5"));
}

#[test]
fn any_move_can_be_premoved_and_only_its_player_can_tell() {
    let mut random = Rng::with_seed(1);
    let mut reply = ask("adjudicate", &json!({ "variant": FOG }), json!({}));
    while reply["status"]["ply"] != 120 {
        let mover = Color::from_white(reply["status"]["turn"] == "COLOR_WHITE");
        let (own, waiting) = (mover.to_string(), (!mover).to_string());
        let m = json!({ "move": random.choice(moves_in(&reply["views"][own])) });
        let moved = ask("apply-move", &reply["game"], m.clone());
        let Some(answer) = random.choice(moves_in(&moved["views"][&waiting])) else { break };
        let offered =
            moves_in(&json!({ "destinations": reply["views"][&waiting]["premoveDestinations"] }));
        assert!(moves_in(&moved["views"][&waiting]).iter().all(|it| offered.contains(it)));

        let player = format!("COLOR_{}", waiting.to_uppercase());
        let set = json!({ "action": "PLAYER_ACTION_SET_PREMOVES", "player": player, "lines": [{ "moves": ["*", answer] }] });
        let set = ask("apply-action", &reply["game"], set);
        let by_hand = ask("apply-move", &moved["game"], json!({ "move": answer }));
        assert_eq!(ask("apply-move", &set["game"], m)["game"], by_hand["game"]);
        assert_eq!(
            [&set["status"], &set["views"][mover.to_string()]],
            [&reply["status"], &reply["views"][mover.to_string()]]
        );
        reply = moved;
    }
    assert!(reply["status"]["ply"].as_i64() > Some(20));
}

#[test]
fn what_fog_cannot_do_is_refused() {
    let game = json!({ "variant": FOG, "moves": ["e4"], "droppedPlies": 0 });
    assert_refused(
        &both("winnability", json!({ "game": game, "player": 1 })),
        "game.variant",
        "Fog of War",
    );
    assert_refused(
        &both("adjudicate", json!({ "game": game, "board": "BOARD_B" })),
        "board",
        "one board",
    );
    let take_back = json!({ "game": game, "action": "PLAYER_ACTION_OFFER_TAKE_BACK", "player": 1 });
    assert_eq!(
        both("apply-action", take_back)["rejection"]["reason"],
        "REJECTION_REASON_TAKE_BACK_NOT_ALLOWED"
    );
}
