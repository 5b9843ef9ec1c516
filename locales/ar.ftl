# Arabic, model-written, in the terms of the house rules. en.ftl explains the messages.

## Words that the sentences share

# Keeps Latin text reading from left to right. The service does the same for variables.
-ltr = { "\u2066" }{ $text }{ "\u2069" }
either = { $first } أو { $second }
side = { $side ->
   *[white] الأبيض
    [black] الأسود
}
for-side = { $side ->
   *[white] للأبيض
    [black] للأسود
}
for-other-side = { $side ->
   *[white] للأسود
    [black] للأبيض
}
piece = { $piece ->
    [pawn] جندي
    [knight] حصان
    [bishop] فيل
    [rook] قلعة
    [queen] وزير
    [king] ملك
   *[any] قطعة
}
piece-can = { $piece ->
    [rook] تستطيع
    [any] تستطيع
   *[masculine] يستطيع
}
piece-which = { $piece ->
    [rook] التي
   *[masculine] الذي
}
piece-occupies = { $piece ->
    [rook] تشغل
   *[masculine] يشغل
}
promotions = { $may-be-king ->
    [yes] ملك أو وزير أو قلعة أو فيل أو حصان
   *[no] وزير أو قلعة أو فيل أو حصان
}
the-promotions = { $may-be-king ->
    [yes] الملك أو الوزير أو القلعة أو الفيل أو الحصان
   *[no] الوزير أو القلعة أو الفيل أو الحصان
}
result = { $result ->
    [white] فاز الأبيض
    [black] فاز الأسود
   *[draw] انتهت المباراة بالتعادل
    [aborted] أُلغيت المباراة
}

## A game that goes on

turn-to-move = الدور على { side }.
turn-in-check = كش ملك! الدور على { side }.

## How a game ended

ending-checkmate = { result } بإماتة الملك.
ending-resignation = { result } بسبب الاستسلام.
ending-timeout = { result } بسبب انتهاء الوقت.
ending-abandonment = { result } لأن خصمه غادر المباراة.
ending-stalemate = { $result ->
    [draw] { result } بسبب إحراج الملك.
   *[win] { result } إذ لم تبقَ له نقلة قانونية.
}
ending-agreement = { result } باتفاق اللاعبَين.
ending-insufficient-material = { result } بسبب عدم القدرة على تهديد الملك.
ending-dead-position = { result } لأن إماتة الملك مستحيلة على الطرفين.
ending-fifty-moves = { result } وفق قانون الخمسين نقلة.
ending-seventy-five-moves = { result } وفق قانون الخمس والسبعين نقلة.
ending-threefold-repetition = { result } وفق قانون التكرار الثلاثي.
ending-fivefold-repetition = { result } وفق قانون التكرار الخماسي.
ending-timeout-vs-insufficient-material = { result } بسبب عدم القدرة على تهديد الملك ضد انتهاء الوقت.
ending-resignation-vs-insufficient-material = { result } بسبب عدم القدرة على تهديد الملك ضد الاستسلام.
ending-abandonment-vs-insufficient-material = { result } بسبب عدم القدرة على تهديد الملك ضد مغادرة المباراة.
ending-no-show = { $side ->
    [white] { result } لأن الأبيض لم يلعب نقلته الأولى في الوقت المحدد.
    [black] { result } لأن الأسود لم يلعب نقلته الأولى في الوقت المحدد.
   *[unknown] { result } لأن النقلة الأولى لم تُلعب في الوقت المحدد.
}
ending-declared = { result } بقرار من الحكم.
ending-king-exploded = { result } بتفجير ملك خصمه.
ending-king-on-hill = { result } بوصول ملكه إلى التل.
ending-third-check = { result } بالكش الثالث.
ending-race-finished = { $result ->
    [draw] { result } لوصول الملكين إلى الصف الثامن.
   *[win] { result } بوصول ملكه إلى الصف الثامن أولًا.
}
ending-no-pieces-left = { result } لنفاد قطع أحد الطرفين.
ending-king-captured = { result } بأخذ ملك خصمه.
ending-partner-board = { result } لأن النتيجة حُسمت على الرقعة الأخرى.
ending-without-cause = { result }.
ending-tie-break = { $ending } ويُحتسب التعادل فوزًا { for-side }.

## Why a move or an action is refused

rejection-game-over = انتهت المباراة.
rejection-duplicate = سبق تنفيذ هذا الطلب.
rejection-stale = تغيّر الوضع على الرقعة بعد إرسال هذا الطلب.
rejection-time-expired = وصل الطلب بعد انتهاء الوقت.
rejection-not-your-turn = ليس هذا دورك.
rejection-nothing-to-premove = الدور دورك، فلا مجال لنقلة مسبقة.
rejection-unreadable-move = تعذّرت قراءة النقلة. اكتبها مثل { -ltr(text: "e4") } أو { -ltr(text: "Nf3") } أو { -ltr(text: "e2e4") }.
rejection-ambiguous-move = النقلة غير محددة، فقد تعني { $moves }.
rejection-move-is-hidden = لا يمكنك رؤية نقلات خصمك، لذا يجب أن يكون الرد على أي نقلة.
rejection-empty-square = لا توجد قطعة في الخانة { $square }.
rejection-no-piece-on-square = ليس لديك { piece } في الخانة { $square }.
rejection-no-piece = ليس لديك { piece } { piece-can } لعب هذه النقلة.
rejection-opponent-piece = ال{ piece } { piece-which } في الخانة { $square } من قطع خصمك.
rejection-own-piece-on-target = { piece-occupies } الخانة { $square } { piece } من قطعك.
rejection-unreachable-square = لا { piece-can } ال{ piece } الانتقال إلى الخانة { $square }.
rejection-path-blocked = طريق ال{ piece } مسدود عند الخانة { $square }.
rejection-king-still-in-check = هذه النقلة تُبقي ملكك في وضع كش ملك.
rejection-king-in-check = هذه النقلة تضع ملكك في وضع كش ملك.
rejection-castling-right-lost = فقدت حق التبييت في جناح { $wing ->
   *[king] الملك
    [queen] الوزير
} لتحرّك الملك أو القلعة.
rejection-castling-blocked = لا يجوز التبييت وفي الطريق قطعة.
rejection-castling-through-check = لا يجوز التبييت والملك مهدَّد، ولا عبر خانة مهدَّدة أو إليها.
rejection-no-castling = ليس لك تبييت في هذا النوع من الشطرنج.
rejection-en-passant-unavailable = لا يجوز الأخذ بالتجاوز للجندي الذي في الخانة { $square } إلا فور تقدّمه خانتين.
rejection-promotion-required = اختر قطعة الترقية في الخانة { $square }: { the-promotions }.
rejection-promotion-invalid = الترقية للجندي وحده عند بلوغه الصف الأخير، إلى { promotions }.
rejection-capture-required = الأخذ إجباري ما دام ممكنًا.
rejection-not-in-pocket = ليس في جيبك { piece }.
rejection-drop-on-piece = لا يجوز الإنزال إلا في خانة فارغة، والخانة { $square } مشغولة.
rejection-pawn-drop-on-end-rank = لا يجوز إنزال الجندي في الصف الأول ولا الأخير.
rejection-own-king-explodes = هذا الأخذ يفجّر ملكك.
rejection-check-forbidden = لا يجوز كش الملك في هذا النوع من الشطرنج.
rejection-draw-already-offered = طلب التعادل الذي قدّمته ما زال قائمًا.
rejection-draw-offer-limit = { $limit ->
    [zero] طلب التعادل غير مسموح به في هذه المباراة.
    [one] يحق لك طلب التعادل مرة واحدة فقط في المباراة.
    [two] يحق لك طلب التعادل مرتين فقط في المباراة.
    [few] يحق لك طلب التعادل { $limit } مرات فقط في المباراة.
   *[other] يحق لك طلب التعادل { $limit } مرة فقط في المباراة.
}
# CLDR counts 103 to 110 as "few", and the crate intl_pluralrules does not.
rejection-draw-offer-too-soon = يمكنك طلب التعادل بعد { $plies ->
    [one] نصف نقلة واحدة
    [two] نصفَي نقلة
    [few] { $plies } أنصاف نقلات
    [103] { $plies } أنصاف نقلات
    [104] { $plies } أنصاف نقلات
    [105] { $plies } أنصاف نقلات
    [106] { $plies } أنصاف نقلات
    [107] { $plies } أنصاف نقلات
    [108] { $plies } أنصاف نقلات
    [109] { $plies } أنصاف نقلات
    [110] { $plies } أنصاف نقلات
   *[other] { $plies } نصف نقلة
}.
rejection-no-draw-offer = لم يقدّم خصمك طلب التعادل.
rejection-no-claim = لا ينطبق قانون التكرار الثلاثي ولا قانون الخمسين نقلة.
rejection-take-back-not-allowed = لا يُسمح بالتراجع عن النقلات في هذه المباراة.
rejection-nothing-to-take-back = ليست لديك نقلة تتراجع عنها.
rejection-no-take-back-offer = لم يطلب خصمك التراجع عن نقلة.
rejection-take-back-offer-stands = أجب أولًا عن طلب خصمك التراجع عن نقلة.
rejection-paused = المباراة متوقفة مؤقتًا.
rejection-not-paused = المباراة ليست متوقفة.
rejection-abort-too-late = فات وقت إلغاء المباراة.
rejection-berserk-unavailable = لا يمكنك تفعيل وضع المخاطرة في هذه المباراة الآن.

## Where a record and the rules disagree

finding-played-after-end = استمر اللعب بعد نهاية المباراة، فبحسب القوانين: { $ending }
finding-wrong-result = النتيجة المسجَّلة غير صحيحة، فبحسب القوانين: { $ending }
finding-timeout-was-draw = سُجِّل فوز بانتهاء الوقت، لكن بحسب القوانين: { $ending }

## Where a PGN is at fault

pgn-at-line = السطر { $line }: { $fault }
pgn-variation-cut = قُطعت تفريعة. السطر { $line }: { $fault }
pgn-reads-with = تُقرأ المباراة إذا كانت قيمة { $setting } هي { $languages }.

## What is wrong with a PGN

pgn-illegal-move = لا يمكن لعب { $token }. { $rejection }
pgn-unknown-token = النص { $token } ليس نقلة ولا رمزًا معروفًا.
pgn-null-move = { $token } نقلة فارغة، ولا تجوز في الخط الرئيسي إلا في آخره.
pgn-null-move-in-check = { $token } نقلة فارغة، ولا تجوز والملك في كش.
pgn-late-start = تبدأ المباراة بالرقم { $token } وليس لها وسوم، والمتوقع النقلة 1.
pgn-no-game = النص { $token } لا يتبع أي مباراة.
pgn-number-without-move = رقم النقلة { $token } لا تتبعه نقلة.
pgn-wrong-side = رُقِّمت { $token } نقلةً { for-other-side }، لكن الدور على { side }.
pgn-no-board = { $token } نقلة في مباراة باغهاوس، فيلزمها رقم يذكر رقعتها، مثل { -ltr(text: "1A.") } أو { -ltr(text: "1b.") }.
pgn-one-board = { $token } مرقّمة بحرف رقعة، ولا توجد رقعتان إلا في الباغهاوس.
pgn-letter-or-glyph = قبل { $token } حرف قد يكون جزءًا من النقلة أو رمز تعليق؛ صِلهما أو اكتب الرمز رقمًا مثل { -ltr(text: "$146") }.
pgn-after-result = جاء { $token } بعد النتيجة، ومكان الملاحظات بين قوسين معقوفين.
pgn-unclosed-comment = التعليق { $token } لم يُغلق.
pgn-runaway-comment = التعليق { $token } يمتد فوق نقلة إلى تعليق آخر، فقوسه ناقص.
pgn-unclosed-variation = التفريعة التي تبدأ عند { $token } لم تُغلق.
pgn-nothing-to-close = القوس { $token } لا يغلق شيئًا.
pgn-too-deep = عند { $token } يتجاوز تداخل التفريعات الحد، وهو { $limit }.
pgn-nothing-to-replace = التفريعة التي تبدأ عند { $token } لا تسبقها نقلة تحل محلها.
pgn-too-many-nodes = عند { $token } يتجاوز حجم الشجرة الحد، وهو { $limit }.
pgn-malformed-tag = { $token } ليس وسمًا في سطر واحد مثل { -ltr(text: "[Event \"Final\"]") }.
pgn-repeated-tag = الوسم { $token } مكرر بقيمة أخرى.
pgn-too-many-tags = عند { $token } يتجاوز عدد الوسوم الحد، وهو { $limit }.
pgn-too-large = المباراة التي تبدأ عند { $token } أطول من الحد، وهو { $size }.
pgn-too-many-moves = عند { $token } يتجاوز عدد النقلات الحد، وهو { $limit }.
pgn-counter-too-high = عند { $token } يتجاوز عدّاد النقلات الحد، وهو { $limit }.
pgn-unknown-variant = الوسم { $token } يسمّي نوعًا غير مدعوم من الشطرنج.
pgn-unknown-rules = الوسم { $token } يسمّي قواعد غير معروفة.
pgn-bad-fen = { $token } ليس وضعية صحيحة: { $cause }.
pgn-no-fen = الوسم { $token } يتطلب الوسم { -ltr(text: "FEN") }، وهو غير موجود.
pgn-bad-result = { $token } ليس نتيجة مثل { -ltr(text: "1-0, 0-1, 1/2-1/2, *") }.
pgn-two-results = النتيجة { $token } تخالف الوسم { -ltr(text: "Result") }.
pgn-bad-time = { $token } ليس وقتًا مثل { -ltr(text: "1:30:00") } في حدود عشر سنوات.
pgn-bad-clock-changes = الوسم { $token } لا يسرد نقلات من المباراة مع أوقاتها، مثل { -ltr(text: "12. 0:01:05, 20... 0:00:00") }.

## What is wrong with a FEN

fen-invalid = الوضعية غير صحيحة: { $cause }.
fen-too-long = النص أطول من الحد، وهو { $limit } بايت، أو { $epd-limit } بصيغة { -ltr(text: "EPD") }
fen-blank = النص فارغ
fen-rank-count = عدد صفوف الرقعة { $count } وليس 8
fen-rank-length = عدد خانات الصف { $rank } هو { $count } وليس 8
fen-board-character = الرمز { $text } ليس قطعة ولا عدد خانات فارغة
fen-other-variant = فيها إضافات تخص نوعًا آخر من الشطرنج
fen-pocket-character = الرمز { $text } في الجيب ليس قطعة يمكن إنزالها
fen-checks = عدّاد الكش { $text } ليس مثل { -ltr(text: "\"2+3\"") } أو { -ltr(text: "\"+1+0\"") }، وحدّه 3
fen-no-turn = لم يُذكر صاحب الدور؛ أضف { -ltr(text: "\"w\"") } أو { -ltr(text: "\"b\"") } بعد الرقعة
fen-turn = صاحب الدور { $text } وليس { -ltr(text: "\"w\"") } أو { -ltr(text: "\"b\"") }
fen-no-castling = حقل التبييت ناقص؛ أضف { -ltr(text: "\"KQkq\"") } أو { -ltr(text: "\"-\"") }
fen-castling = حقل التبييت { $text } ليس مثل { -ltr(text: "\"KQkq\"") }
fen-chess960-rights = حقوق التبييت فيها تخص شطرنج 960
fen-en-passant = حقل الأخذ بالتجاوز { $text } ليس خانة في الصف الثالث أو السادس
fen-halfmove-clock = العدّاد { $text } ليس عددًا صحيحًا من 0 إلى { $limit }
fen-move-number = { fen-halfmove-clock }
fen-trailing = جاء { $text } بعد الحقل الأخير
fen-kings = عدد ملوك { side } هو { $count } وليس واحدًا
fen-too-many-men = عدد قطع { side } هو { $count }، والحد { $limit }
fen-more-than-a-set = عدد قطع { $letter } هو { $count }، والحد { $limit }؛ ضع { -ltr(text: "\"~\"") } بعد القطعة المرقّاة
fen-pawn-on-end-rank = يقف جندي على الصف الأول أو الأخير
fen-waiting-side-in-check = الملك في كش والدور ليس عليه
fen-impossible-check = الكش مستحيل، فلا نقلة تؤدي إليه
fen-last-mover-gone = ليس لصاحب النقلة الأخيرة قطع
fen-no-horde = لكل من الطرفين ملك، والحشد بلا ملك
fen-unpromoted-pawn = يقف جندي من الحشد على صفه الأخير
fen-two-winners = أتمّ كل من الطرفين الكش الثالث
fen-pawn-in-race = فيها جنود، وسباق الملوك بلا جنود
fen-race-was-over = لعب الأبيض بعد وصول ملك الأسود
fen-hill-was-taken = صاحب الدور فائز من قبل، فملكه على التل
