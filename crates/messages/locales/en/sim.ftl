### The report of a batch of fights.

sim-kind = Simulation
sim-no-dice = all alike, since nothing is random
sim-headline =
    { $share } of { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    } are won by { $side }.
sim-headline-with-length =
    { $share } of { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    } are won by { $side }, and a fight lasts { $rounds } rounds on average.
sim-no-winner =
    No side wins any of { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    }.
sim-no-winner-with-length =
    No side wins any of { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    }, and a fight lasts { $rounds } rounds on average.
sim-outcomes-note = Intervals are at 95%. “First” is the first fight with that outcome.
sim-lengths-note =
    The shortest took { $shortest ->
        [one] 1 round
       *[other] { $shortest } rounds
    }, and the longest { $longest }.
sim-measures-note = The mean of each, with its 95% interval. An extreme names the first fight that had it.
sim-tip = To see fight #N, give this seed and --fight N.

## Random line-ups.

sim-best-and-worst = Line-ups with { $best } win most often, at { $high }, and with { $worst } least, at { $low }.
sim-best = Line-ups with { $best } win most often, at { $high }.
sim-worst = Line-ups with { $worst } win least often, at { $low }.
sim-no-best =
    No hero is clearly the best or the worst, with about { $lineups ->
        [one] 1 line-up
       *[other] { $lineups } line-ups
    } for each.
sim-heroes = Heroes by win rate
sim-heroes-note = How often the line-ups with each hero won, with the 95% interval.
sim-pairs = Better or worse together
sim-pairs-note = The gain is in points of win rate, over what their results apart would predict. Only pairs whose gain or loss is too large for chance are listed.
sim-pairs-ends = These are the best and the worst of { $pairs }.

## What each unit did, and what was done to it.

sim-given = Units and skills
sim-given-note = In an average fight. A unit's lines add up to its total.
sim-given-note-totals = In an average fight. A unit's total includes its triggers, and its statuses' ticks.
sim-never-used = Never used: { $skills }.
sim-status-line = { $status } (status)
sim-other-rules = (other rules)
sim-taken = What each unit takes
sim-taken-note = In an average fight. A turn is lost to a stun or a skip.
sim-uptime-note = Uptime is the share of the fight for which a status is held.
sim-uptime-in-csv = The CSV has a line for each status, with its uptime.
