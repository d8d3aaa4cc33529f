ask-questions = Questions
ask-options = Options

form-sim = Win rate
    .question = Who wins, and how often?
    .about = Plays many fights, and shows what each unit did.
form-run = One fight
    .question = How does a fight go?
    .about = A replay, with the working of every figure.
form-sweep = Curve
    .question = What does a number do?
    .about = Tries each value in a range.
form-tune = Tune
    .question = Which value makes it fair?
    .about = Finds the value for a win rate.
form-compare = Compare
    .question = What would a change do?
    .about = Plays both versions with the same dice.
form-teams = Best teams
    .question = Which team does best?
    .about = Searches the line-ups of one side.
form-meta = Meta
    .question = What will players settle on?
    .about = Finds the mix of teams that nothing beats.
form-odds = Exact odds
    .question = What are the exact odds?
    .about = Follows every roll. It suits small fights.
form-solve = Best plan
    .question = What is the best plan?
    .about = Finds it, and proves that none is better.
form-versus = Perfect play
    .question = Who wins with perfect play?
    .about = Both sides play their best. It suits small fights.
form-report = Saved
    .question = The game’s own questions
    .about = Those under [questions] in its file.

field-think = Moves chosen by
field-fights = Fights
field-seed = Seed
    .another = Roll other dice
field-time = Time limit
field-draw = Rank the heroes of
    .nobody = No side
field-only = Question
    .all = All { $count } in one report
field-side = For the side
field-play = Moves chosen by
    .tactics = The game’s tactics
    .best = Best play
field-exact = Give fractions
field-aim = Win with
    .rounds = The fewest rounds
    .minimize = The least { $measure }
    .maximize = The most { $measure }
field-luck = Dice
    .seed = Known, from a seed
    .best = The best luck
    .worst = The worst luck
field-worth = Show each skill’s worth
field-count = Count the best plans
field-vary = Change
    .cell = A table’s cell…
field-cell = Cell
field-from = From
field-to = To
field-step = Step
field-second = And also change
    .nothing = Nothing
field-method = Judge each value by
    .sim = Many fights
    .odds = Exact odds
    .solve = The best plan
field-winner = So that
field-target = Wins (%)
field-becomes = To
field-pick = Line-up
field-rival = Against
field-top = Teams to list
field-size = Team size
field-include = Must include
field-where = Condition
field-against = Only counters to

think-tactics = The game’s tactics
think-ahead = { $count ->
        [10] A quick thinker
        [100] A good thinker
       *[other] A deep thinker
    } ({ $count })
time-limit = { $seconds ->
        [0] None
        [120] 2 minutes
        [600] 10 minutes
       *[other] { $seconds } seconds
    }

lack-questions = This game has no saved questions
    .about =
        Add a [questions] section under Rules, with a line for each, such as:
        "Who wins?" = "sim -n 5000"
lack-two-sides = This question needs exactly two sides
    .about = Try Exact odds or Best plan, which choose the moves of one side.
lack-cell = Name the cell to change
    .about = Write its table, its row and its column with dots between them, such as monsters.dragon.hp. A row goes by its key, or by its number.
lack-value = Give the new value
    .about = The game is compared with a version that has it.
lack-lineup = This game has no line-up to choose
    .about = A side’s units must come from a param, such as a list of heroes. The hero collector in the gallery has one.
lack-lineups = This question needs two line-ups
    .about = Each side’s units must come from a param of its own, and from the same heroes. The hero collector in the gallery has both.

## Params

params-title = Params
params-moved = { $count } changed
params-show = Show
params-hide = Hide
params-empty = This game has no single values to move. Any that you add under [params] in its rules appear here.
params-tables = More numbers are in Tables
params-reset = Reset
params-restore = Back to { $value }
params-write = Write to file
    .about = Make these values the defaults in the game file
params-written = { $count ->
        [one] Wrote 1 value
       *[other] Wrote { $count } values
    } into { $file }.
params-write-failed = The values could not be written: { $why }
params-none = None
params-item = { $name }, place { $place }
params-add = Add…
    .about = Add to { $name }
params-remove = Remove { $item }

number-needed = Enter a number.
number-whole = Enter a whole number.
number-least = The least is { $min }.
number-most = The most is { $max }.
number-above = It must be above { $above }.
