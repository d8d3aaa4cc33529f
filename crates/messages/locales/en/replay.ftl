### The page of a replay.

replay-kind = Replay
replay-units =
    { $units ->
        [one] 1 unit
       *[other] { $units } units
    }
replay-index = fight { $index } of its batch
replay-no-result = This fight has no result.
replay-unverified = This log did not verify, so don't trust what it shows.
replay-verified = Log verified
replay-needs-script = The replay needs JavaScript.
replay-field = The field
replay-all-stats = All stats
replay-log = Log
replay-select-a-figure = Select a figure to see its working
replay-chart-lines = Lines of the chart
replay-controls = Controls
replay-round-back = Previous round
replay-back = Step back
replay-play-or-pause = Play or pause (Space)
replay-forward = Step forward
replay-round-forward = Next round
replay-speed = Speed
replay-place = Place in the fight
replay-begins = The fight begins
replay-cooldown = { $skill } in { $time }
replay-charges = { $skill }: { $left } left
replay-base = Base
replay-other-rules = Other rules
replay-hp-limits = The limits on HP
replay-applied = Applied
