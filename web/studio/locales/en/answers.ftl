answer-title = The answer
answer-replay = Replay
answer-working = Working…
answer-none = There is no answer yet.
answer-stop = Stop
answer-stopped = Stopped before there was an answer
answer-again = Ask again
answer-reset = Reset the params
answer-back = Back to the answer
answer-see = See the answer
answer-command = The command that gives the same answer, in the game’s folder
answer-copy = Copy
answer-copied = Copied. Run it in the folder that has the game’s files.
answer-copy-failed = The browser would not copy it. Select the command, and press Ctrl+C. ({ $why })
answer-page = Page
    .about = Download this answer as a page
answer-json = Download this answer as JSON
answer-log = Log
    .about = Download this fight’s log
answer-notes = { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
answer-notes-title = Notes

progress =
    .fights = { $done } fights
    .positions = { $done } positions
    .rounds = { $done } rounds
    .points = { $done } points
    .trials = { $done } trials
    .values = { $done } values
    .rows = { $done } rows
    .questions = { $done } answered

failure-mistakes = { $count ->
        [one] The game has a mistake
       *[other] The game has { $count } mistakes
    }
failure-bad_input = There is no answer to this
failure-rejected = The log was rejected
failure-budget = This ran out of room
failure-cancelled = Stopped
failure-internal = Something went wrong in Turnwright
    .remedy = This is a bug, and says nothing about your game. Your work is as you left it.
failure-time = This ran out of time
    .remedy = Raise the time limit under Options, or make the fight smaller. Win rate works for a fight of any size.
failure-memory = This ran out of memory
    .remedy = Make the fight smaller, with fewer units or less HP, or ask for the Win rate, which needs little memory. The turnwright command can use more than a browser can.
failure-positions = This has too many positions to search
    .remedy = Make the fight smaller, or ask for the Win rate.
failure-steps = A fight went on too long
    .remedy = Look in the rules for a loop that never ends, or give the game a max_rounds.
failure-size = This is too large for the browser
    .remedy = Make the fight smaller, or use the turnwright command.

advice =
    .choose_moves = A side has choices and no tactics. Have a thinker choose its moves, ask for the Best plan, or make them yourself under Play.
    .play_best = A side has choices and no tactics. Have its moves chosen by best play.
    .name_sides = A side has choices and no tactics. Give it some under Rules, or ask about that side.
    .name_game = A compact log has no rules or events of its own. Check it with the turnwright command, against its game.
    .give_size_or_pool = Give a team size under Options.

## Playing

play-side = You play
play-everyone = Every side
play-opponent = Against
play-restart = Restart
    .about = Begin again, with the same dice
play-no-choice = Your side had no choice to make in this fight.
play-again = Play again
play-watch = Replay
    .about = Watch the finished fight
play-yours = Your fight
play-outdated = The game has changed since this fight began.
    .restart = Restart with the changes
play-failed = That could not be done: { $why }
play-too-slow = It took more than { $seconds } seconds. Choose a quicker opponent.
play-field = The field
play-moves = Your move
play-story = Story
    .empty = Nothing has happened yet.
play-standing = { $alive } of { $count } standing
play-hp = HP
play-waiting = waiting
play-down = down
play-time-left = { $time } left
play-turn = What does { $actor } do?
play-prompt = { $actor } chooses: { $prompt }
play-aim = { $skill }: choose a target
play-targets = { $count } targets
play-best = The best move
play-chance = wins { $chance }
play-hint = Hint
    .solver = The marked move wins fastest, in round { $rounds }. That is proved.
    .odds = These are the exact chances, with the best play after each move.
    .samples = These are estimates, from imagined fights.
    .lost = No move wins from here. Try undoing one.
play-why =
    .it-costs-too-much = Costs too much:
    .it-has-been-taken-away = Taken away:
    .it-has-no-charges-left = No charges left:
    .it-has-no-target = No target:
    .it-is-cooling-down = Cooling down:
    .it-is-silenced = Silenced:
    .its-condition-doesn-t-hold = Condition not met:
play-ending =
    .won = Victory
    .lost = Defeat
    .draw = A draw
    .over = The fight is over
play-result = The winner is { $winner }, after { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }.
    .draw = No side has won, after { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }.
