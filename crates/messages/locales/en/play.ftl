### Playing a fight in the terminal. The words that are typed stay English.

play-help = Type a move's number or name, or hint, undo, save FILE or quit.
play-you-play = You play { $sides }.
play-seed = The seed is { $seed }.
play-try-again = Type undo to try again, save FILE, or quit.
play-name-a-file = Name a file, as in: save fight.jsonl
play-saved = Saved. `turnwright play --resume { $path }` takes it up again.
play-out-of-range = The moves go from 1 to { $last }.
play-move-fails = That move fails, so it was not made:
play-undone = Back to round { $round }.
play-nothing-to-undo = There is no move to undo.
play-hint-solved = Play { $option }: the fastest win comes in round { $round }.
play-hint-lost = No win is left from here. You can undo.
play-hint-none =
    No hint: none of { $playouts ->
        [one] 1 playout
       *[other] { $playouts } playouts
    } was won.
play-hint-odds = The chance of a win, with the best play afterwards:
play-hint-samples =
    The share of each move's playouts that were won, from { $playouts ->
        [one] 1 playout
       *[other] { $playouts } playouts
    } in all:
play-hint-best = best
play-hint-of = of { $playouts }
play-gone = gone
play-waiting = waiting
play-more-units = and { $units } more
play-question = What does { $unit } do?
