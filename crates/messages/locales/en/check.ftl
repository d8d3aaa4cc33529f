### The reports of a game's checks, and of whether logs are genuine.

check-kind = Check
check-ok = ok
check-warning = warning
check-failed = FAILED
check-undecided = UNDECIDED
check-wrong = wrong
check-no-mistakes = no mistakes: { $title }
check-expected = expected: { $expected }
check-found = found:    { $found }
check-sound =
    { $complete ->
        [yes] prefer { $preference }: no counter-example in all
       *[no] prefer { $preference }: no counter-example in the first
    } { $positions ->
        [one] 1 position
       *[other] { $positions } positions
    }
check-sound-bound =
    { $complete ->
        [yes] lower bound { $bound }: no counter-example in all
       *[no] lower bound { $bound }: no counter-example in the first
    } { $positions ->
        [one] 1 position
       *[other] { $positions } positions
    }
check-bound = lower bound { $bound }
check-claimed =
    it says that a win takes at least { $rounds ->
        [one] 1 more round
       *[other] { $rounds } more rounds
    }
check-preferred = preferred, { $position }
check-other = yet { $position }
check-no-moves = no moves
check-no-win = after { $moves }: there is no win
check-win-at-once = after { $moves }: a win comes in the same round
check-win-at-least =
    after { $moves }: a win takes at least { $rounds ->
        [one] 1 more round
       *[other] { $rounds } more rounds
    }
check-win-only =
    after { $moves }: a win takes only { $rounds ->
        [one] 1 more round
       *[other] { $rounds } more rounds
    }

## Logs.

check-logs-kind = Verification
check-valid = valid
check-rejected = rejected
check-unchecked = unchecked
check-logs-valid = { $valid } of { $logs } logs are valid.
