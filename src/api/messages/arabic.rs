//! The sentences in Arabic. They are model-written, in the terms of the house rules.

use std::fmt::Display;

use shakmaty::{CastlingSide, Color, Role};

use crate::{
    pgn::Disagreement,
    rules::{
        outcome::{GameResult, Outcome, Termination},
        rejection::Rejection,
    },
};

pub fn turn(player: Color, in_check: bool) -> &'static str {
    match (player, in_check) {
        (Color::White, false) => "الدور على الأبيض.",
        (Color::Black, false) => "الدور على الأسود.",
        (Color::White, true) => "كش ملك! الدور على الأبيض.",
        (Color::Black, true) => "كش ملك! الدور على الأسود.",
    }
}

pub fn outcome(outcome: &Outcome) -> String {
    let result = match outcome.result {
        GameResult::Win(Color::White) => "فاز الأبيض",
        GameResult::Win(Color::Black) => "فاز الأسود",
        GameResult::Draw => "انتهت المباراة بالتعادل",
        GameResult::Aborted => "أُلغيت المباراة",
    };
    let cause = match outcome.termination {
        Termination::NoShow => match outcome.player {
            Some(Color::White) => " لأن الأبيض لم يلعب نقلته الأولى في الوقت المحدد",
            Some(Color::Black) => " لأن الأسود لم يلعب نقلته الأولى في الوقت المحدد",
            None => " لأن النقلة الأولى لم تُلعب في الوقت المحدد",
        },
        Termination::Declared => " بقرار من الحكم",
        _ if outcome.result == GameResult::Aborted => "",
        Termination::Checkmate => " بإماتة الملك",
        Termination::Resignation => " بسبب الاستسلام",
        Termination::Timeout => " بسبب انتهاء الوقت",
        Termination::Abandonment => " لأن خصمه غادر المباراة",
        Termination::Stalemate if outcome.result != GameResult::Draw => {
            " إذ لم تبقَ له نقلة قانونية"
        }
        Termination::Stalemate => " بسبب إحراج الملك",
        Termination::Agreement => " باتفاق اللاعبَين",
        Termination::InsufficientMaterial => " بسبب عدم القدرة على تهديد الملك",
        Termination::DeadPosition => " لأن إماتة الملك مستحيلة على الطرفين",
        Termination::FiftyMoves => " وفق قانون الخمسين نقلة",
        Termination::SeventyFiveMoves => " وفق قانون الخمس والسبعين نقلة",
        Termination::ThreefoldRepetition => " وفق قانون التكرار الثلاثي",
        Termination::FivefoldRepetition => " وفق قانون التكرار الخماسي",
        Termination::TimeoutVsInsufficientMaterial => {
            " بسبب عدم القدرة على تهديد الملك ضد انتهاء الوقت"
        }
        Termination::ResignationVsInsufficientMaterial => {
            " بسبب عدم القدرة على تهديد الملك ضد الاستسلام"
        }
        Termination::AbandonmentVsInsufficientMaterial => {
            " بسبب عدم القدرة على تهديد الملك ضد مغادرة المباراة"
        }
        Termination::KingExploded => " بتفجير ملك خصمه",
        Termination::KingOnHill => " بوصول ملكه إلى التل",
        Termination::ThirdCheck => " بالكش الثالث",
        Termination::RaceFinished if outcome.result == GameResult::Draw => {
            " لوصول الملكين إلى الصف الثامن"
        }
        Termination::RaceFinished => " بوصول ملكه إلى الصف الثامن أولًا",
        Termination::NoPiecesLeft => " لنفاد قطع أحد الطرفين",
        Termination::Aborted | Termination::Recorded => "",
    };
    format!("{result}{cause}.")
}

pub fn tie_break(winner: Color) -> &'static str {
    winner.fold_wb("ويُحتسب التعادل فوزًا للأبيض.", "ويُحتسب التعادل فوزًا للأسود.")
}

/// The outcome that the rules give follows it.
pub fn disagreement(kind: Disagreement) -> &'static str {
    match kind {
        Disagreement::PlayedAfterEnd => "استمر اللعب بعد نهاية المباراة، فبحسب القوانين:",
        Disagreement::WrongResult => "النتيجة المسجَّلة غير صحيحة، فبحسب القوانين:",
        Disagreement::TimeoutWasDraw => "سُجِّل فوز بانتهاء الوقت، لكن بحسب القوانين:",
    }
}

pub fn rejection(rejection: &Rejection) -> String {
    use Rejection::*;
    match *rejection {
        GameOver => "انتهت المباراة.".into(),
        Duplicate => "سبق تنفيذ هذا الطلب.".into(),
        TakeBackNotAllowed => "لا يُسمح بالتراجع عن النقلات في هذه المباراة.".into(),
        Stale => "تغيّر الوضع على الرقعة بعد إرسال هذا الطلب.".into(),
        TimeExpired => "وصل الطلب بعد انتهاء الوقت.".into(),
        NotYourTurn => "ليس هذا دورك.".into(),
        UnreadableMove => {
            let [pawn, knight, squares] = ["e4", "Nf3", "e2e4"].map(isolated);
            format!("تعذّرت قراءة النقلة. اكتبها مثل {pawn} أو {knight} أو {squares}.")
        }
        AmbiguousMove { ref readings, .. } => {
            let readings: Vec<String> = readings.iter().map(isolated).collect();
            format!("النقلة غير محددة، فقد تعني {}.", readings.join(" أو "))
        }
        NoPiece { role: None, square: Some(square) } => {
            format!("لا توجد قطعة في الخانة {}.", isolated(square))
        }
        NoPiece { role, square: Some(square) } => {
            format!("ليس لديك {} في الخانة {}.", role.map_or("قطعة", a_piece), isolated(square))
        }
        NoPiece { role, square: None } => {
            let can = role.map_or("تستطيع", |role| agreeing(role, "يستطيع", "تستطيع"));
            format!("ليس لديك {} {can} لعب هذه النقلة.", role.map_or("قطعة", a_piece))
        }
        OpponentPiece { role, square } => {
            let which = agreeing(role, "الذي", "التي");
            format!("ال{} {which} في الخانة {} من قطع خصمك.", a_piece(role), isolated(square))
        }
        OwnPieceOnTarget { role, square } => {
            let occupies = agreeing(role, "يشغل", "تشغل");
            format!("{occupies} الخانة {} {} من قطعك.", isolated(square), a_piece(role))
        }
        UnreachableSquare { role, to } => {
            let can = agreeing(role, "يستطيع", "تستطيع");
            format!("لا {can} ال{} الانتقال إلى الخانة {}.", a_piece(role), isolated(to))
        }
        PathBlocked { role, blocker } => {
            format!("طريق ال{} مسدود عند الخانة {}.", a_piece(role), isolated(blocker))
        }
        KingInCheck { already_in_check: true, .. } => "هذه النقلة تُبقي ملكك في وضع كش ملك.".into(),
        KingInCheck { .. } => "هذه النقلة تضع ملكك في وضع كش ملك.".into(),
        CastlingRightLost { side } => {
            let wing = if side == CastlingSide::KingSide { "الملك" } else { "الوزير" };
            format!("فقدت حق التبييت في جناح {wing} لتحرّك الملك أو القلعة.")
        }
        CastlingBlocked { .. } => "لا يجوز التبييت وفي الطريق قطعة.".into(),
        CastlingThroughCheck { .. } => {
            "لا يجوز التبييت والملك مهدَّد، ولا عبر خانة مهدَّدة أو إليها.".into()
        }
        EnPassantUnavailable { pawn } => format!(
            "لا يجوز الأخذ بالتجاوز للجندي الذي في الخانة {} إلا فور تقدّمه خانتين.",
            isolated(pawn)
        ),
        PromotionRequired { square, may_be_king } => format!(
            "اختر قطعة الترقية في الخانة {}: {}الوزير أو القلعة أو الفيل أو الحصان.",
            isolated(square),
            if may_be_king { "الملك أو " } else { "" }
        ),
        PromotionInvalid { may_be_king, .. } => format!(
            "الترقية للجندي وحده عند بلوغه الصف الأخير، إلى {}وزير أو قلعة أو فيل أو حصان.",
            if may_be_king { "ملك أو " } else { "" }
        ),
        NoCastling => "ليس لك تبييت في هذا النوع من الشطرنج.".into(),
        CaptureRequired { .. } => "الأخذ إجباري ما دام ممكنًا.".into(),
        NotInPocket { role } => format!("ليس في جيبك {}.", a_piece(role)),
        DropOnPiece { square } => {
            format!("لا يجوز الإنزال إلا في خانة فارغة، والخانة {} مشغولة.", isolated(square))
        }
        PawnDropOnEndRank { .. } => "لا يجوز إنزال الجندي في الصف الأول ولا الأخير.".into(),
        OwnKingExplodes { .. } => "هذا الأخذ يفجّر ملكك.".into(),
        CheckForbidden { .. } => "لا يجوز كش الملك في هذا النوع من الشطرنج.".into(),
        DrawAlreadyOffered => "طلب التعادل الذي قدّمته ما زال قائمًا.".into(),
        DrawOfferLimit { limit: 0 } => "طلب التعادل غير مسموح به في هذه المباراة.".into(),
        DrawOfferLimit { limit } => {
            let times = counted(limit, "مرة", "مرتين", "مرات");
            format!("يحق لك طلب التعادل {times} فقط في المباراة.")
        }
        DrawOfferTooSoon { plies_to_wait } => {
            let plies = counted(plies_to_wait, "نصف نقلة", "نصفَي نقلة", "أنصاف نقلات");
            format!("يمكنك طلب التعادل بعد {plies}.")
        }
        NoDrawOffer => "لم يقدّم خصمك طلب التعادل.".into(),
        NoClaim => "لا ينطبق قانون التكرار الثلاثي ولا قانون الخمسين نقلة.".into(),
        NothingToTakeBack => "ليست لديك نقلة تتراجع عنها.".into(),
        NoTakeBackOffer => "لم يطلب خصمك التراجع عن نقلة.".into(),
        TakeBackOfferStands => "أجب أولًا عن طلب خصمك التراجع عن نقلة.".into(),
        Paused => "المباراة متوقفة مؤقتًا.".into(),
        NotPaused => "المباراة ليست متوقفة.".into(),
        AbortTooLate => "فات وقت إلغاء المباراة.".into(),
        BerserkUnavailable => "لا يمكنك تفعيل وضع المخاطرة في هذه المباراة الآن.".into(),
    }
}

/// Keeps a square or a move reading from left to right inside right-to-left text.
pub(super) fn isolated(text: impl Display) -> String {
    format!("\u{2066}{text}\u{2069}")
}

/// The name of a piece, without the article.
fn a_piece(role: Role) -> &'static str {
    match role {
        Role::Pawn => "جندي",
        Role::Knight => "حصان",
        Role::Bishop => "فيل",
        Role::Rook => "قلعة",
        Role::Queen => "وزير",
        Role::King => "ملك",
    }
}

/// The rook is the one feminine piece.
fn agreeing(role: Role, masculine: &'static str, feminine: &'static str) -> &'static str {
    if role == Role::Rook { feminine } else { masculine }
}

/// A count of a feminine noun. Two has its own form, and only three to ten take the plural.
fn counted(count: u32, singular: &str, dual: &str, plural: &str) -> String {
    match (count, count % 100) {
        (1, _) => format!("{singular} واحدة"),
        (2, _) => dual.into(),
        (_, 3..=10) => format!("{count} {plural}"),
        _ => format!("{count} {singular}"),
    }
}
