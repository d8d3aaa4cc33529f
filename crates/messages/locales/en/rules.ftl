### Words that the built-in rules put in a log or a menu. A log always has them in English.

rules-nothing-declared = nothing declared
rules-cannot-use = can't use its skill
rules-skipped = skipped
rules-stunned = stunned
rules-no-move = no move
# The braces stand for a skill.
rules-readies = readies { "{}" }
rules-replacement = replacement
rules-out-of-script = out of script
rules-taken-away = it has been taken away
rules-cooling-down = it is cooling down
rules-no-charges = it has no charges left
rules-silenced = it is silenced
rules-too-costly = it costs too much
rules-no-target = it has no target
rules-condition-fails = its condition doesn't hold
