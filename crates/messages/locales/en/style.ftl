### How the language sets out its text.

# `yes` puts a space wherever a value makes a Chinese character meet a Latin letter or a digit.
style-spaces-scripts = no
# `yes` if a sentence loses its capital letter when it becomes the end of another.
style-has-capitals = yes
style-between-items = { ", " }
style-between-clauses = { ", " }
style-between-statements = { "; " }
style-between-sentences = { " " }
style-and = { $first } and { $second }
style-range = { $low } to { $high }
style-aside = { $text } ({ $aside })
style-labelled = { $label }: { $text }
