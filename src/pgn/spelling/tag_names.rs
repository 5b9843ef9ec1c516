//! The tags that mean something to us.

use shakmaty::ByColor;

/// For odds, and for whatever else `TimeControl` cannot say.
pub const CONTROL_TAGS: ByColor<&str> =
    ByColor { white: "WhiteTimeControl", black: "BlackTimeControl" };
/// The clocks before the first move, where the control would give others. Not `WhiteClock`
/// and `BlackClock`, which broadcasts use for the last reading.
pub const START_TAGS: ByColor<&str> =
    ByColor { white: "WhiteStartClock", black: "BlackStartClock" };

pub const BERSERK_TAGS: ByColor<&str> = ByColor { white: "WhiteBerserk", black: "BlackBerserk" };
/// What a clock was set to after a move and before its player's next, by added time or by the end
/// of the game: `12. 0:01:05, 20... 0:00:00`.
pub const CHANGES_TAG: &str = "ClockChanges";

pub const FIRST_MOVE_TAG: &str = "FirstMoveLimit";
pub const LAG_TAG: &str = "LagAllowance";
pub const PREMOVE_TAG: &str = "PremoveCost";
/// The preset, which export always writes, and the rules that depart from it.
pub const RULESET_TAG: &str = "Ruleset";
pub const OVERRIDES_TAG: &str = "RulesetOverrides";

/// These are written wherever the times depart from the control, so beside them it is believed.
pub const EXACT_TIME_TAGS: [&str; 3] = [START_TAGS.white, START_TAGS.black, CHANGES_TAG];

/// The seven tags that every game has, in their order.
pub const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
/// The other tags that mean something on import, where letter case does not count.
const MEANINGFUL: [&str; 18] = [
    "FEN",
    "SetUp",
    "Variant",
    "Termination",
    "TerminationDetails",
    "TimeControl",
    CONTROL_TAGS.white,
    CONTROL_TAGS.black,
    START_TAGS.white,
    START_TAGS.black,
    BERSERK_TAGS.white,
    BERSERK_TAGS.black,
    CHANGES_TAG,
    FIRST_MOVE_TAG,
    LAG_TAG,
    PREMOVE_TAG,
    RULESET_TAG,
    OVERRIDES_TAG,
];

/// In a match these may end in `A` or `B`, and then hold for that board alone.
pub const OF_A_BOARD: [&str; 14] = [
    "White",
    "Black",
    "TerminationDetails",
    "TimeControl",
    CONTROL_TAGS.white,
    CONTROL_TAGS.black,
    START_TAGS.white,
    START_TAGS.black,
    BERSERK_TAGS.white,
    BERSERK_TAGS.black,
    CHANGES_TAG,
    FIRST_MOVE_TAG,
    LAG_TAG,
    PREMOVE_TAG,
];

pub const KNOWN: usize = ROSTER.len() + MEANINGFUL.len() + 2 * OF_A_BOARD.len();

/// The standard spelling of a name that is read in any letter case.
pub fn known(name: &str) -> Option<&'static str> {
    ROSTER.into_iter().chain(MEANINGFUL).find(|known| known.eq_ignore_ascii_case(name))
}
