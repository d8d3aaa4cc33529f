### The report of a search for the right values.

tune-kind = Tuning
tune-tried-values =
    tried { $tried } of { $values ->
        [one] 1 value
       *[other] { $values } values
    }
tune-tried =
    tried { $tried ->
        [one] 1 combination
       *[other] { $tried } combinations
    }
tune-tried-all =
    tried all { $tried ->
        [one] 1 combination
       *[other] { $tried } combinations
    }
tune-stopped-at = stopped at { $value }
tune-there = The answer there
tune-least = { $name } = { $value } is the least for which { $condition }
tune-greatest = { $name } = { $value } is the greatest for which { $condition }
tune-closest = { $name } = { $value } brings { $figure } closest to { $target }
tune-closest-so-far = { $name } = { $value } brings { $figure } closest to { $target } so far
tune-right = { $name } = { $value } is right
tune-none-gives = no value of { $name } that was tried gives { $condition }
tune-none-has-figure = no value of { $name } that was tried gives a figure for { $figure }
tune-none-right = no value of { $name } that was tried is right
tune-no-figures = No answer that was tried has a figure for every target.
tune-reached = The target is reached with { $values }.
tune-all-reached = Every target is reached with { $values }.
tune-fit-so-far = The closest so far is { $values }.
tune-not-reached = The target is not reached. The closest is { $values }.
tune-not-all-reached = Not every target is reached. The closest is { $values }.
tune-values = Values
tune-targets = Targets
tune-misses = Not reached
tune-out-of-reach = { $figure } can't reach { $target } with these values: it was { $seen } in those that were tried.
tune-passes-over = { $figure } passes over { $target }, and comes no nearer than { $found }. Finer steps may reach it.
tune-pulled-away = { $figure } is { $found }, and not { $target }. It was { $seen } in the trials, so the other targets pull it away or the steps are too coarse.
tune-verdict-reached = reached
tune-verdict-too-high = too high
tune-verdict-too-low = too low
tune-verdict-missed = missed
tune-verdict-no-figure = no figure
tune-verdict-stopped = stopped
tune-tip-values = --exhaustive tries every value.
tune-tip-combinations = --exhaustive tries every combination.
tune-tip-table = --csv FILE writes the tuned table.

## Each row of a table.

tune-within = { $figure } within { $tolerance }
tune-rows-reached =
    { $targets ->
        [one] The target is
       *[other] The targets are
    } reached in { $reached } of { $rows ->
        [one] 1 row
       *[other] { $rows } rows
    }.
tune-no-rows = No row was tuned.
tune-why-too-high = The figure stays above its target with every value that was tried.
tune-why-too-low = The figure stays below its target with every value that was tried.
tune-why-missed = The steps pass over the target, or another target pulls away from it.
tune-why-no-figure = No answer has the figure.
tune-why-stopped = A budget ran out.
tune-chart = Tuned { $name } by { $axis }
tune-every-row = Every row
tune-sheet = Tuned
