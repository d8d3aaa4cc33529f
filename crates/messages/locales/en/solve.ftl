### The report of a search for the best plan. $luck is `best`, `worst` or `none`.

solve-kind = Solution
solve-plan = The plan
solve-other-rolls = Other rolls may call for other moves.
solve-known = What is known
solve-proved = What was proved
solve-not-proved = not proved
solve-assumes = assumes that { $preference } is never worse
solve-cut-short = This search was cut short: { $why }. A better plan may exist.
solve-cut-short-with-no-plan = This search was cut short: { $why }. A plan may still exist.
solve-worth-cut-short = The search for what each skill is worth was cut short: { $why }. The plan itself is proved.
solve-for-most = for the most { $measure }
solve-for-fewest = for the fewest { $measure }
solve-for-least = for the least { $measure }
solve-rounds =
    { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }
solve-in-rounds =
    in { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }
solve-on = { $option } on #{ $target }

## The headline.

solve-impossible =
    { $luck ->
        [best] No plan for { $sides } succeeds with the best luck.
        [worst] No plan for { $sides } succeeds with the worst luck.
       *[none] No plan for { $sides } succeeds.
    }
solve-optimal =
    { $luck ->
        [best] The best plan for { $sides } with the best luck comes to { $value }, and none is better.
        [worst] The best plan for { $sides } with the worst luck comes to { $value }, and none is better.
       *[none] The best plan for { $sides } comes to { $value }, and none is better.
    }
solve-unbounded =
    { $luck ->
        [best] For every plan of { $sides } there is a better one with the best luck.
        [worst] For every plan of { $sides } there is a better one with the worst luck.
       *[none] For every plan of { $sides } there is a better one.
    }
solve-so-far =
    { $luck ->
        [best] The best plan found so far for { $sides } with the best luck comes to { $value }.
        [worst] The best plan found so far for { $sides } with the worst luck comes to { $value }.
       *[none] The best plan found so far for { $sides } comes to { $value }.
    }
solve-none-found = No plan for { $sides } was found before the search stopped.

## The proof. $succeeds is solve-wins or solve-ends-with, within solve-with-luck.

solve-wins = wins
solve-ends-with = ends with { $goal }
solve-with-luck =
    { $luck ->
        [best] { $what } with the best luck
        [worst] { $what } with the worst luck
       *[none] { $what }
    }
solve-no-plan = no plan { $succeeds }
solve-endless =
    { $large ->
        [yes] { $measure } can be made as large as you like by a plan that { $succeeds }
       *[no] { $measure } can be made as small as you like by a plan that { $succeeds }
    }
solve-given = with { $value }, { $claim }
solve-best-found = The best plan found has { $figures }.
solve-none-yet = No plan that { $succeeds } was found so far.
solve-bound = No plan can do better than { $bound }.
solve-and-then = { $first }, and then { $second }
solve-among-wins = The search was { $aim }, among plans that win.
solve-among-goals = The search was { $aim }, among plans that end with { $goal }.
solve-assumes-bound = assumes the lower bound { $bound }
solve-assumed-bounds = It assumes these lower bounds: { $bounds }.
solve-never-worse = The rules show that these are never worse: { $preferences }.
solve-lower-bound = The rules show that a win must take HP that can be taken only so fast.
solve-assumes-nothing = It assumes nothing.
solve-assumptions = It assumes that these are never worse: { $preferences }.
solve-infinitely-many = Infinitely many plans are as good: a loop of moves costs nothing.
solve-unique = No other plan is as good.
solve-many = { $plans } plans are optimal.
solve-worths = What each skill is worth
solve-at-best = limit: { $bound } at best
solve-leans = leans on a declaration
solve-tip = --save-policy writes the moves for every roll.
