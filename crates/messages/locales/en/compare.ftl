### The report of two versions of a game.

compare-kind = Comparison
compare-fights =
    { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    } of each version
compare-with = With { $settings }, { $headline }
compare-win-rate-moves =
    { $rises ->
        [yes] The win rate of { $side } rises from { $before } to { $after }.
       *[no] The win rate of { $side } falls from { $before } to { $after }.
    }
compare-mean-moves = No win rate clearly changes, but mean { $measure } does, by { $change }.
compare-no-difference =
    { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    } show no clear difference between the versions.
compare-win-rates = Change in win rate
compare-win-rates-note = In percentage points, with the 95% interval.
compare-figures = Every figure
compare-clear-note = A change is clear if its 95% interval leaves out 0.
compare-first-note = “First” is the first fight that differs.
compare-examples = Fights to watch
compare-examples-note = A fight of the same number has the same seed in both versions.
compare-first-differing = first to differ in { $figures }
compare-first-won = first won by { $side }
compare-first-drawn = first draw
compare-hero-by = { $hero } by { $change }
compare-no-hero-moves = None of the { $heroes } heroes clearly moves.
compare-one-hero-moves = Of { $heroes } heroes, only one clearly moves: { $leaders }.
compare-heroes-move = Of { $heroes } heroes, { $moved } clearly move, led by { $leaders }.
compare-heroes-note = Each figure is the win rate of the line-ups with that hero. So a changed hero's team-mates move a little.
compare-moved = What moved
compare-every = Every { $noun }
compare-changes = What changed
compare-no-changes = The versions have the same rules and params.
compare-changes-left-out =
    This leaves out { $changes ->
        [one] 1 change
       *[other] { $changes } changes
    }. The JSON has up to 1,000.

## At each point of a grid.

compare-fights-at-points =
    { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    } of each version at each point
compare-least-fights-at-points =
    at least { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    } of each version at each point
compare-figure-note = The figure is { $figure }.
compare-no-points = No point was compared.
compare-no-point-moves =
    There is no clear change in { $figure } at any of { $points ->
        [one] 1 point
       *[other] { $points } points
    }.
compare-points-rise =
    There is a clear rise in { $figure } at { $rises } of { $points ->
        [one] 1 point
       *[other] { $points } points
    }.
compare-points-fall =
    There is a clear fall in { $figure } at { $falls } of { $points ->
        [one] 1 point
       *[other] { $points } points
    }.
compare-points-rise-and-fall =
    There is a clear rise in { $figure } at { $rises } and a clear fall in { $figure } at { $falls } of { $points ->
        [one] 1 point
       *[other] { $points } points
    }.
compare-moves-most = It moves most at { $point }, from { $before } to { $after }.
compare-chart = Each version's { $figure } by { $axis }
