//! The parts of a time control that `TimeControl` has no place for.
//!
//! A tag's value is in seconds, and for both sides. At odds it is White's and Black's: `30, -`.

use shakmaty::{ByColor, Color};

use super::{
    tag_names::{FIRST_MOVE_TAG, LAG_TAG, PREMOVE_TAG},
    time::{read_seconds, write_seconds},
};
use crate::rules::{
    clock::{LagAllowance, TimeControl},
    time::Span,
};

pub struct Allowance {
    pub tag: &'static str,
    get: fn(&TimeControl) -> Option<Vec<Span>>,
    /// `None` if the times are not fit for it.
    set: fn(&mut TimeControl, &[Span]) -> Option<()>,
}

pub const ALL: [Allowance; 3] = [
    Allowance {
        tag: FIRST_MOVE_TAG,
        get: |control| control.first_move_limit.map(|limit| vec![limit]),
        set: |control, times| match *times {
            [limit] if !limit.is_zero() => {
                control.first_move_limit = Some(limit);
                Some(())
            }
            _ => None,
        },
    },
    Allowance {
        tag: LAG_TAG,
        get: |control| control.lag_allowance.map(|it| vec![it.per_move, it.max, it.initial]),
        set: |control, times| match *times {
            [per_move, max, initial] if initial <= max => {
                control.lag_allowance = Some(LagAllowance { per_move, max, initial });
                Some(())
            }
            _ => None,
        },
    },
    Allowance {
        tag: PREMOVE_TAG,
        get: |control| control.premove_cost.map(|cost| vec![cost]),
        set: |control, times| {
            let &[cost] = times else { return None };
            control.premove_cost = Some(cost);
            Some(())
        },
    },
];

impl Allowance {
    /// `None` if neither side has it.
    pub fn write(&self, controls: &ByColor<TimeControl>) -> Option<String> {
        let ByColor { white, black } = controls.as_ref().map(|control| {
            let times = (self.get)(control)?.into_iter().map(write_seconds);
            Some(times.collect::<Vec<_>>().join(" "))
        });
        if white == black {
            return white;
        }
        Some([white, black].map(|text| text.unwrap_or("-".into())).join(", "))
    }

    /// `None` if `text` is not such a value.
    pub fn read(&self, text: &str, controls: &mut ByColor<TimeControl>) -> Option<()> {
        let (white, black) = text.split_once(',').unwrap_or((text, text));
        for side in Color::ALL {
            let text = side.fold_wb(white, black).trim();
            if text != "-" {
                let times: Option<Vec<_>> = text.split_whitespace().map(read_seconds).collect();
                (self.set)(&mut controls[side], &times?)?;
            }
        }
        Some(())
    }
}
