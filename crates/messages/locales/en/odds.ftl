### The report of a fight's true odds.

odds-kind = Odds
odds-following = { $sides } following the policy
odds-best-mean =
    { $least ->
        [yes] With best play by { $sides }, the least mean { $measure } is { $value }.
       *[no] With best play by { $sides }, the greatest mean { $measure } is { $value }.
    }
odds-best-chance = With best play, the chance of a win for { $sides } is { $chance }.
odds-endless = The fight never ends.
odds-no-winner = No side can win.
# $rivals is an odds-rival for each of the other sides, if there are any.
odds-headline = The chance of a win for { $side } is { $chance }{ $rivals }.
odds-rival = , and for { $side } { $chance }
odds-never-ends = never ends
odds-fractions = As fractions
odds-fraction-too-long = the fraction is too long to show here. The JSON answer has it.
odds-distribution = How { $measure } falls
odds-tail = Fights in the tail, whose chance is { $chance }, were followed no further.
odds-may-never-end = may never end
odds-best-move = { $option } (best)
odds-openings = Opening moves
odds-openings-note = What each is worth, with best play from then on.
odds-standing = { $alive } of { $side }
odds-nobody = nobody
odds-survivors = Who is left standing
odds-survivors-note = The likeliest { $shown } of { $all }. The JSON answer has them all.
odds-units = Units
odds-tip = --distribution charts rounds or a measure.
