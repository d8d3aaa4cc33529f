### A fight in the terminal, around its narration.

story-and-so-on = … and so on. --full tells the whole fight.
story-gap = … --full tells what came between.
story-seed = Seed: { $seed }
story-measures = Measures: { $measures }
story-base-applied = base { $base }, applied as it is
story-base = base
story-applied = applied
story-alive = alive
story-dead = dead
story-side-alive =
    { $alive } alive, of { $units ->
        [one] 1 unit
       *[other] { $units } units
    }
