### The reports of the best teams, of the meta, and of matchups. $proved is `yes` if every team was tried.

teams-kind = Best teams
teams-fresh-dice = The rates come from fresh dice, with 95% intervals.
teams-margin-note = The margin is the share of its HP that a team ends with, less that of its opponents.
teams-bias = These rates picked the teams, so they are likely to be too high.
teams-screened = short-listed by tactics
teams-none-wins =
    { $proved ->
        [yes] No team wins for { $side }.
       *[no] No team found wins for { $side }.
    } The closest is { $team }.
teams-best =
    { $proved ->
        [yes] The best team
       *[no] The best team found
    } for { $side } is { $team }, which wins { $win }.
teams-best-narrowly =
    { $proved ->
        [yes] The best team
       *[no] The best team found
    } for { $side } is { $team }, which wins { $win }, though the next is about as good.
teams-tried-all =
    { $teams ->
        [one] 1 team
       *[other] { $teams } teams
    } tried, which is all of them
teams-tried-some =
    { $tried } of { $teams ->
        [one] 1 team
       *[other] { $teams } teams
    } tried
teams-tried =
    { $teams ->
        [one] 1 team
       *[other] { $teams } teams
    } tried
teams-unfinished = { $fights } ran out of steps

## The meta. $played is teams-one or teams-several.

teams-meta-kind = Meta
teams-counters-kind = Counters
teams-one = one team, { $team }
teams-several = a mix of { $teams } teams, led by { $team } at { $share }
teams-so-far = So far, play comes to { $played }.
teams-counter = The best counter found to { $team } is { $counter }, which scores { $score }.
teams-settled = Play settles on { $played }. The best reply found scores { $score }.
teams-unsettled = Play has not settled: a reply scores { $score } against { $played }.
teams-mix = The mix
teams-mix-note = How often each team is played. Shares move far more with the dice than scores do.
teams-counters = Best counters
teams-replies = Best replies to the mix
teams-counters-note = On fresh dice and in both seats, with a draw as half a win.
teams-equilibrium-note = No team scores above 50% against an equilibrium.
teams-heroes = Heroes in the mix
teams-heroes-note = How often each hero is played.
teams-map = Who beats whom
teams-map-note = What each team scores against each rival over both seats, with a draw as half a win.

## Matchups.

teams-both-seats = Over both seats
teams-top-scorer = Over both seats, { $team } scores the most against the others, at { $score }.
teams-seat-advantage = The seat of { $side } has an advantage: it scores { $score }.
teams-no-seat-advantage = Neither seat has a clear advantage.
