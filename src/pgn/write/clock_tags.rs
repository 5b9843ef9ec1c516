//! The tags that give an exported game its clock.

use std::collections::BTreeMap;

use shakmaty::{ByColor, Color};

use crate::{
    pgn::{
        judge::{changes, clocks},
        read::tag,
        spelling::{
            allowance,
            tag_names::{BERSERK_TAGS, CHANGES_TAG, CONTROL_TAGS, START_TAGS},
            time, time_control,
        },
    },
    rules::{
        clock::{Clock, TimeControl},
        game::Game,
    },
};

pub type Tags<'a> = BTreeMap<&'a str, String>;

pub fn implied<'a>(game: &Game) -> Tags<'a> {
    let mut tags = Tags::new();
    let Some(clock) = &game.clock else { return tags };
    let controls = clocks::controls(clock);
    let exact = controls.as_ref().map(time_control::write);
    let standard = controls.as_ref().map(time_control::write_standard);
    let shared = if standard.white == standard.black { standard.white } else { "?".into() };
    let usual = clocks::usual_start(clock, game);
    for color in Color::ALL {
        if exact.iter().any(|exact| *exact != shared) {
            tags.insert(CONTROL_TAGS[color], exact[color].clone());
        }
        let start = clocks::start(clock, game, color).filter(|&time| Some(time) != usual[color]);
        tags.extend(start.map(|time| (START_TAGS[color], time::write_clock(time))));
        tags.extend(clock.players[color].berserk.then(|| (BERSERK_TAGS[color], "true".into())));
    }
    let changes = changes::of(clock, game);
    tags.extend((!changes.is_empty()).then(|| (CHANGES_TAG, changes::write(&changes))));
    tags.extend(allowance::ALL.iter().filter_map(|it| Some((it.tag, it.write(&controls)?))));
    tags.insert("TimeControl", shared);
    tags
}

/// Whether a tag is true of the game, however it is spelled. `None` if it is not about the clock.
pub fn agrees(game: &Game, name: &str, value: &str) -> Option<bool> {
    let (clock, side) = (game.clock.as_ref(), |tags: ByColor<&str>| tags.find(|&tag| tag == name));
    Some(if name == "TimeControl" {
        Color::ALL.into_iter().any(|color| states(value, game, color))
    } else if let Some(color) = side(CONTROL_TAGS) {
        states(value, game, color)
    } else if let Some(color) = side(START_TAGS) {
        clock.zip(time::read_clock(value)).is_some_and(|(clock, time)| {
            clocks::start(clock, game, color).is_none_or(|start| start == time)
        })
    } else if let Some(color) = side(BERSERK_TAGS) {
        clock.is_none_or(|clock| clock.players[color].berserk == clocks::says_yes(value))
    } else if name == CHANGES_TAG {
        clock.is_none_or(|clock| changes::read(value, game) == Some(changes::of(clock, game)))
    } else {
        let allowance = allowance::ALL.into_iter().find(|allowance| allowance.tag == name)?;
        clock.is_none_or(|clock| {
            let mut said = ByColor::default();
            allowance.read(value, &mut said).is_some()
                && allowance.write(&said) == allowance.write(&clocks::controls(clock))
        })
    })
}

/// Whether a tag gives the game's control in a spelling that other programs would not read, or would
/// misread, as they would `5|5`, or `90+30` in minutes.
pub fn needs_respelling(game: &Game, name: &str, value: &str) -> bool {
    let known: Vec<_> = Color::ALL
        .into_iter()
        .filter(|&color| name == "TimeControl" || name == CONTROL_TAGS[color])
        .filter_map(|color| control(game, color))
        .collect();
    let is_plain = |control: &TimeControl| {
        time_control::is_standard(value) && spells(&time_control::read_exact(value), control)
    };
    !known.is_empty() && !known.iter().any(is_plain)
}

/// A record's own control is kept even if import did not believe it. It is believed in a text of
/// ours, so each side's tag then has to overrule it.
pub fn overrule_doubtful_controls(game: &Game, tags: &mut Tags<'_>) {
    for color in Color::ALL {
        let own = tags.get(CONTROL_TAGS[color]).filter(|text| !tag::is_unknown(text));
        let text = own.or(tags.get("TimeControl")).map_or("?", String::as_str);
        let exact = control(game, color).map_or("unknown".into(), |it| time_control::write(&it));
        if time_control::read_exact(text) != time_control::read_exact(&exact) {
            tags.insert(CONTROL_TAGS[color], exact);
        }
    }
}

/// `None` if the game has none, or it is not known.
fn control(game: &Game, color: Color) -> Option<TimeControl> {
    let control = time_control::bare(&game.clock.as_ref()?.players[color].control);
    (control != TimeControl::default()).then_some(control)
}

/// Whether `text` is a side's control in any of its readings. An unknown control may be any.
fn states(text: &str, game: &Game, color: Color) -> bool {
    if game.clock.is_none() {
        let controls = ByColor::new_with(|_| time_control::read(text));
        let clock = Clock::new(controls, game.history.first_ply(), game.rules.clock_start);
        return clocks::usual_start(&clock, game)[color].is_none();
    }
    let mut readings = time_control::possible_readings(text);
    readings.push(time_control::read(text));
    control(game, color).is_none_or(|control| readings.iter().any(|it| spells(it, &control)))
}

fn spells(reading: &TimeControl, control: &TimeControl) -> bool {
    let texts = [time_control::write(control), time_control::write_standard(control)];
    texts.iter().any(|text| time_control::read_exact(text) == *reading)
}
