### What several reports say.

common-seed = seed { $seed }
common-fights =
    { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    }
common-positions =
    { $positions ->
        [one] 1 position
       *[other] { $positions } positions
    }
common-yes = yes
common-no = no
common-none = none
common-never = never
common-side-wins = { $side } win
common-draw = draw
common-unfinished = unfinished
common-mean-of = mean { $measure }
common-who-wins = Who wins
common-lengths = How long a fight lasts
common-measures = Measures
common-tactics = tactics
common-think = think { $playouts }
common-stalemates = a stalemate counts the rounds until it is noticed
common-partial = This answer is partial: { $why }. The figures cover only what was finished.
common-interrupted = the work was interrupted
common-out-of-time = the time budget ran out
common-out-of-memory = the memory budget ran out
common-out-of-positions = the budget of positions ran out
common-out-of-steps = fights ran out of steps
common-out-of-budget = a budget ran out
common-exact = exact
common-within = within { $error }
common-explosions-cut = with exploding dice cut off at a chance of 2^-64
common-dice-first = Dice come first: this is the choice after { $rolls }.
common-clear-in-list = Intervals are at 95%, each taken alone. A change is clear only if it stands out in a list this long.

## Names that the engine gives to the fields of an answer. Any other name is the user's own.

common-measure = { $name }
common-field = { $name }
common-field-win = win.{ $side }
common-field-mean = mean.{ $measure }
common-field-measure = measures.{ $measure }
common-status = { $status }
