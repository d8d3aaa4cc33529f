### The report of what a step in each stat is worth.

weights-kind = Stat weights
weights-base = { $figure } is { $value } with no step
weights-fights =
    { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    } for each step
weights-skipped = Stats that can't take a step
weights-no-change =
    In { $fights ->
        [one] 1 fight
       *[other] { $fights } fights
    }, no step clearly changes { $figure }.
weights-greatest = Of { $steps } steps, the greatest change is that { $step } { $name } takes { $figure } from { $before } to { $after }.
weights-one = { $step } { $name } takes { $figure } from { $before } to { $after }.
weights-one-per-point = { $step } { $name } takes { $figure } from { $before } to { $after }, or { $worth } a point.
weights-table = Change in { $figure }
weights-table-note = A stat is stepped for every unit of { $side }, and “from” is their mean.
