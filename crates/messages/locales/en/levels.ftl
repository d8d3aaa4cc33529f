### The report of a side's results at each level of skill.

levels-kind = Levels of skill
levels-fights =
    { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    } at each level
levels-headline = { $side } win { $result }.
levels-headline-two = { $side } win { $first }, and { $last }.
levels-by-tactics = { $win } by tactics
levels-by-thought =
    { $win } with { $playouts ->
        [one] 1 playout
       *[other] { $playouts } playouts
    } a choice
levels-results = Wins at each level
levels-results-note = Intervals are at 95%. The other columns are means.
levels-skills = Skills at each level
levels-skills-note = Uses in an average fight.
levels-only-thinkers = Only a thinker uses: { $skills }.
