### The report of a sweep. $figure is one of the first five messages, or a field's name.

sweep-win-rate = win rate of { $side }
sweep-rate = { $name } rate
sweep-rounds = number of rounds
sweep-final = final { $measure }
sweep-optimum = optimum of { $measure }
sweep-kind = Sweep
sweep-points =
    { $points ->
        [one] 1 point
       *[other] { $points } points
    }
sweep-cut-short = A ? marks one that was cut short.
sweep-band = A band is the 95% interval.
sweep-every-point = Every point

## The headline.

sweep-none-finished = No point of the sweep was finished.
sweep-no-figures = The sweep has no figures.
sweep-is = The { $figure } is { $value }.
sweep-always =
    Over { $points ->
        [one] 1 point
       *[other] { $points } points
    }, the { $figure } is always { $value }.
sweep-only-some =
    Only { $finished } of { $points ->
        [one] 1 point
       *[other] { $points } points
    } finished.
sweep-ranges = The { $figure } ranges from { $low } to { $high }.
sweep-tally = The { $figure } is { $tally }.
sweep-tally-first =
    { $value } at { $points ->
        [one] 1 point
       *[other] { $points } points
    }
sweep-tally-next = { $value } at { $points }
sweep-one-line = As { $axis } goes from { $start } to { $end }, the { $figure } { $course }.
sweep-first-line = As { $axis } rises, with { $line }, the { $figure } { $course }.
sweep-next-line = With { $line }, it { $course }.

## The $course of a line. $again is `yes` if it passes 50% more than once.

sweep-moves =
    { $way ->
        [rises] rises from { $from } to { $to }
        [falls] falls from { $from } to { $to }
       *[goes] goes from { $from } to { $to }
    }
sweep-moves-and-passes =
    { $again ->
        [yes] { $moves }, first passing 50% { $place }
       *[no] { $moves }, passing 50% { $place }
    }
sweep-passes =
    { $again ->
        [yes] first passes 50% { $place }
       *[no] passes 50% { $place }
    }
sweep-averages-and-passes = averages { $mean } and { $passes }
sweep-stays = stays at { $value }
sweep-at = at { $value }
sweep-between = between { $low } and { $high }
