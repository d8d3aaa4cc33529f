### The sentence for each event of a fight.

narration-round = Round { $round }
narration-uses = { $unit } uses { $skill }
narration-uses-on = { $unit } uses { $skill } on { $target }
narration-option-on = { $skill } on { $target }
narration-chooses = { $unit } chooses { $option } ({ $prompt })
narration-damage =
    { $unit } takes { $amount } { $critical ->
        [yes] critical damage
       *[no] damage
    }
narration-damage-from =
    { $unit } takes { $amount } { $critical ->
        [yes] critical damage
       *[no] damage
    } from { $cause }
narration-heal = { $unit } regains { $amount } HP
narration-heal-from = { $unit } regains { $amount } HP from { $cause }
narration-cause-status = { $status }
narration-cause-owned = { $unit }'s { $status }
narration-cause-unskilled = { $unit }, who has no skills
narration-hp-of = { $hp } of { $cap }
narration-stat = { $unit }'s { $stat }: { $change }
narration-status-from = { $status } from { $source }
# $stacks is empty, or like " ×2".
narration-status-gained = { $unit } has { $status }{ $stacks }
narration-status-held = { $unit } has { $status }{ $stacks }
narration-status-lost = { $unit } loses { $status }
narration-time-left = { $time } left
narration-status-field = { $unit }'s { $status } { $field }: { $change }
narration-status-field-sourced = { $unit }'s { $status }, { $field }: { $change }
narration-ready = { $unit }'s { $skill } is ready
narration-cooldown = { $unit }'s { $skill } is ready in { $time }
narration-charges = { $unit }'s { $skill }: { $left } left
narration-death = { $unit } dies
narration-revival = { $unit } is revived
narration-replacement = { $unit } steps in
narration-withdrawal = { $unit } withdraws
narration-absent = { $unit } is not in the fight yet
narration-leave = { $unit } leaves the fight
narration-wave = Wave { $wave } of { $side } arrives
narration-extra-turn = { $unit } takes an extra turn
narration-summon = { $unit } joins { $side }
narration-fizzle = { $unit }'s { $skill } fizzles
narration-retarget = { $unit }'s { $skill } turns to { $target }
narration-retarget-nobody = { $unit }'s { $skill } turns to nobody
narration-skip = { $unit } loses the turn: { $why }
narration-immune = { $unit } is immune to { $status }

## A change to a long list.

narration-unchanged = unchanged
narration-reordered = reordered
narration-gains = gains { $items }
narration-loses = loses { $items }

## How a fight ended.

narration-victory =
    Victory for { $side } after { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }.
narration-victory-by-tie =
    Victory for { $side } after { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }, by the tie rule.
narration-victory-because =
    Victory for { $side } after { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }: { $reason }.
narration-draw =
    A draw after { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }.
narration-tie =
    A draw after { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }: no side is left standing.
narration-stalemate =
    A draw by stalemate after { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }: the fight repeats itself.
narration-round-limit =
    A draw at the game's limit of { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }.
narration-no-winner =
    No winner after { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }: { $reason }.
