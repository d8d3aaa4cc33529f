### The report of best play for both sides.

versus-kind = Versus
versus-headline = With best play by both sides, the expected score of { $side } is { $score }.
versus-headline-bounds = With best play by both sides, the expected score of { $side } is from { $low } to { $high }.
versus-partial = This answer is partial: { $why }. What it gives is proved.
versus-score-of = the score of { $side }
versus-scores = Expected score
versus-scores-note = A win scores 1, and a draw or an endless fight 1/2.
versus-opening = The opening of { $side }
versus-opening-note = How often best play makes each move, and what { $side } scores by it if all other play is best.
versus-opens-with = { $side } opens with
versus-pairs = Move against move
versus-pairs-note = What { $side } scores after each pair of moves. Neither side sees the other's.
versus-against = { $side }, against
versus-beatable = can be beaten
versus-best = best
versus-policy = The policy
versus-policy-note = What each side scores by the policy, against a rival who knows it and makes the best reply.
