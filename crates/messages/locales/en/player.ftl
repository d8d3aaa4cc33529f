### What a replay's script says. It fills in the variables itself, so these messages can't select on them.

player-play = Play
player-pause = Pause
player-place = Round { $round } of { $last }
player-step = Round { $round }: { $text }
player-earlier = Earlier
player-later = Later
player-working = How this figure came about
player-critical = { $figure } crit
player-hp = HP
player-waiting = waiting
player-gone = gone
player-dead = down
player-earlier-units = Earlier units
player-later-units = Later units
player-standing = { $standing } of { $all } standing
player-standing-and-waiting = { $standing } of { $all } standing, { $waiting } waiting
player-page = { $first }–{ $last } of { $all }
player-each-side = Each side
player-units-of = Units of { $side }
player-hp-chart = HP over time
player-living-chart = Living units over time
player-chart = A chart of the figures that the log gives, by round
player-round-tick = R{ $round }
