//! Why a PGN or a FEN cannot be read, in Arabic. It is model-written. The English is with the errors.

use super::arabic::isolated;
use crate::{
    api::quoted,
    pgn::{MAX_DEPTH, MAX_GAME_BYTES, MAX_NODES, MAX_TAGS, Problem},
    rules::{
        fen::{self, FenError},
        history::{MAX_MOVES, TooLong},
    },
};

/// `token` is already safe to show.
pub fn problem(token: &str, problem: &Problem) -> String {
    use Problem::*;
    let token = isolated(token);
    match problem {
        IllegalMove { .. } => format!("لا يمكن لعب {token}."),
        UnknownToken => format!("النص {token} ليس نقلة ولا رمزًا معروفًا."),
        NullMove => format!("{token} نقلة فارغة، ولا تجوز في الخط الرئيسي إلا في آخره."),
        NullMoveInCheck => format!("{token} نقلة فارغة، ولا تجوز والملك في كش."),
        LateStart => format!("تبدأ المباراة بالرقم {token} وليس لها وسوم، والمتوقع النقلة 1."),
        NoGame => format!("النص {token} لا يتبع أي مباراة."),
        NumberWithoutMove => format!("رقم النقلة {token} لا تتبعه نقلة."),
        WrongSide(turn) => {
            let (numbered, turn) = turn.fold_wb(("للأسود", "الأبيض"), ("للأبيض", "الأسود"));
            format!("رُقِّمت {token} نقلةً {numbered}، لكن الدور على {turn}.")
        }
        LetterOrGlyph => format!(
            "قبل {token} حرف قد يكون جزءًا من النقلة أو رمز تعليق؛ صِلهما أو اكتب الرمز رقمًا مثل {}.",
            isolated("$146")
        ),
        AfterResult => format!("جاء {token} بعد النتيجة، ومكان الملاحظات بين قوسين معقوفين."),
        UnclosedComment => format!("التعليق {token} لم يُغلق."),
        RunawayComment => format!("التعليق {token} يمتد فوق نقلة إلى تعليق آخر، فقوسه ناقص."),
        UnclosedVariation => format!("التفريعة التي تبدأ عند {token} لم تُغلق."),
        NothingToClose => format!("القوس {token} لا يغلق شيئًا."),
        NothingToReplace => format!("التفريعة التي تبدأ عند {token} لا تسبقها نقلة تحل محلها."),
        TooDeep => format!("عند {token} يتجاوز تداخل التفريعات الحد، وهو {MAX_DEPTH}."),
        TooManyNodes => format!("عند {token} يتجاوز حجم الشجرة الحد، وهو {MAX_NODES}."),
        MalformedTag => {
            format!("{token} ليس وسمًا في سطر واحد مثل {}.", isolated("[Event \"Final\"]"))
        }
        RepeatedTag => format!("الوسم {token} مكرر بقيمة أخرى."),
        TooManyTags => format!("عند {token} يتجاوز عدد الوسوم الحد، وهو {MAX_TAGS}."),
        TooLarge => {
            let limit = isolated(format_args!("{} MiB", MAX_GAME_BYTES >> 20));
            format!("المباراة التي تبدأ عند {token} أطول من الحد، وهو {limit}.")
        }
        TooLong(self::TooLong::Moves) => {
            format!("عند {token} يتجاوز عدد النقلات الحد، وهو {MAX_MOVES}.")
        }
        TooLong(self::TooLong::Counter) => {
            format!("عند {token} يتجاوز عدّاد النقلات الحد، وهو {}.", fen::MAX_COUNTER)
        }
        Variant => format!("الوسم {token} يسمّي نوعًا غير مدعوم من الشطرنج."),
        Rules => format!("الوسم {token} يسمّي قواعد غير معروفة."),
        Fen(cause) => format!("{token} ليس وضعية صحيحة: {}.", position(cause)),
        NoFen => format!("الوسم {token} يتطلب الوسم {}، وهو غير موجود.", isolated("FEN")),
        Result => format!("{token} ليس نتيجة مثل {}.", isolated("1-0, 0-1, 1/2-1/2, *")),
        TwoResults => format!("النتيجة {token} تخالف الوسم {}.", isolated("Result")),
        Time => format!("{token} ليس وقتًا مثل {} في حدود عشر سنوات.", isolated("1:30:00")),
        ClockChanges => {
            let example = isolated("12. 0:01:05, 20... 0:00:00");
            format!("الوسم {token} لا يسرد نقلات من المباراة مع أوقاتها، مثل {example}.")
        }
    }
}

pub fn bad_fen(cause: &FenError) -> String {
    format!("الوضعية غير صحيحة: {}.", position(cause))
}

pub fn line(line: u64) -> String {
    format!("السطر {line}:")
}

pub const CUT: &str = "قُطعت تفريعة.";

pub fn reads_in(codes: &[&str]) -> String {
    let codes: Vec<String> = codes.iter().map(isolated).collect();
    format!(
        "تُقرأ المباراة إذا كانت قيمة {} هي {}.",
        isolated("notation_language"),
        codes.join(" أو ")
    )
}

fn position(cause: &FenError) -> String {
    use FenError::*;
    let shown = |text: &str| isolated(quoted(text));
    let side = |color: &shakmaty::Color| color.fold_wb("الأبيض", "الأسود");
    match cause {
        TooLong => format!("النص أطول من الحد، وهو {} بايت", fen::MAX_BYTES),
        Blank => "النص فارغ".into(),
        RankCount(ranks) => format!("عدد صفوف الرقعة {ranks} وليس 8"),
        RankLength { rank, squares } => format!("عدد خانات الصف {rank} هو {squares} وليس 8"),
        BoardCharacter(c) => format!("الرمز {} ليس قطعة ولا عدد خانات فارغة", shown(&c.to_string())),
        OtherVariant => "فيها إضافات تخص نوعًا آخر من الشطرنج".into(),
        NoTurn => format!("لم يُذكر صاحب الدور؛ أضف {} أو {} بعد الرقعة", shown("w"), shown("b")),
        Turn(text) => format!("صاحب الدور {} وليس {} أو {}", shown(text), shown("w"), shown("b")),
        NoCastling => format!("حقل التبييت ناقص؛ أضف {} أو {}", shown("KQkq"), shown("-")),
        Castling(text) => format!("حقل التبييت {} ليس مثل {}", shown(text), shown("KQkq")),
        Chess960Rights => "حقوق التبييت فيها تخص شطرنج 960".into(),
        EnPassant(text) => {
            format!("حقل الأخذ بالتجاوز {} ليس خانة في الصف الثالث أو السادس", shown(text))
        }
        Counter { text, .. } => {
            format!("العدّاد {} ليس عددًا صحيحًا من 0 إلى {}", shown(text), fen::MAX_COUNTER)
        }
        Trailing(text) => format!("جاء {} بعد الحقل الأخير", shown(text)),
        Kings { color, count } => format!("عدد ملوك {} هو {count} وليس واحدًا", side(color)),
        TooManyMen { color, count, limit } => {
            format!("عدد قطع {} هو {count}، والحد {limit}", side(color))
        }
        MoreThanASet { letter, count, limit } => format!(
            "عدد قطع {} هو {count}، والحد {limit}؛ ضع {} بعد القطعة المرقّاة",
            isolated(letter),
            shown("~")
        ),
        PocketCharacter(c) => {
            format!("الرمز {} في الجيب ليس قطعة يمكن إنزالها", shown(&c.to_string()))
        }
        Checks(text) => format!(
            "عدّاد الكش {} ليس مثل {} أو {}، وحدّه 3",
            shown(text),
            shown("2+3"),
            shown("+1+0")
        ),
        LastMoverGone => "ليس لصاحب النقلة الأخيرة قطع".into(),
        NoHorde => "لكل من الطرفين ملك، والحشد بلا ملك".into(),
        UnpromotedPawn => "يقف جندي من الحشد على صفه الأخير".into(),
        TwoWinners => "أتمّ كل من الطرفين الكش الثالث".into(),
        PawnInRace => "فيها جنود، وسباق الملوك بلا جنود".into(),
        HillWasTaken => "صاحب الدور فائز من قبل، فملكه على التل".into(),
        RaceWasOver => "لعب الأبيض بعد وصول ملك الأسود".into(),
        PawnOnEndRank => "يقف جندي على الصف الأول أو الأخير".into(),
        WaitingSideInCheck => "الملك في كش والدور ليس عليه".into(),
        ImpossibleCheck => "الكش مستحيل، فلا نقلة تؤدي إليه".into(),
    }
}
