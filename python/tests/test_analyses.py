"""Every analysis, against answers that are known from elsewhere."""

import html
import re
from fractions import Fraction

import pytest
from gen_skill import gen_skill
from sweep_into_pandas import attack_table

import turnwright
from turnwright import Game, InputError

COIN_TOSS = Game("risk", attackers=1, defenders=1)


def test_every_built_in_game_opens() -> None:
    assert {"boss", "duel", "risk"} <= set(turnwright.builtin_games())
    for name in turnwright.builtin_games():
        assert Game(name).sides


def test_gen_skill_gives_a_shortest_win_by_labels() -> None:
    script = ["普通攻击", "普通攻击", "致命一击"] * 10
    labels = gen_skill(script)
    assert labels is not None
    outcome = Game("boss", script=script).run(labels)
    assert (len(labels), outcome.winner, outcome.rounds) == (10, "player", 10)
    assert gen_skill(["斩杀"] * 30) is None


def test_a_solution_counts_its_rivals_and_plays_back() -> None:
    game = Game("boss")
    solution = game.solve(count=True)
    assert (solution.status, solution.rounds, solution.count) == ("optimal", 17, 8)
    assert game.run(solution).rounds == game.run(solution.plan).rounds == 17
    assert game.solve(without="heal").status == "impossible"


def test_a_plain_search_gives_the_same_answers_and_a_skill_has_a_worth() -> None:
    solution = Game("boss", boss_hp=35).solve(plain=True, worth=True)
    assert (solution.rounds, solution.assumes) == (2, [])
    assert [skill.skill for skill in solution.worth if skill.value != 2] == ["reckless"]
    assert COIN_TOSS.odds(exact=True, plain=True).win.attacker == Fraction(5, 12)


def test_odds_are_fractions_when_exact_and_else_within_their_bound() -> None:
    assert COIN_TOSS.odds(exact=True).win == {"attacker": Fraction(5, 12), "defender": Fraction(7, 12)}
    odds = COIN_TOSS.odds()
    assert abs(Fraction(odds.win.attacker) - Fraction(5, 12)) <= odds.error <= 1e-9


def test_a_kept_policy_reaches_its_odds() -> None:
    game = Game("ogre", potions=1, hero_hp=20, ogre_hp=20)
    best = game.odds(best=True, exact=True, keep_policy=True)
    assert game.odds(policy=best.policy, exact=True).win == best.win != game.odds(exact=True).win
    assert game.sim(5000, seed=1, policy=best.policy).win.heroes == pytest.approx(float(best.win.heroes), abs=0.03)
    assert turnwright.verify(game.run(policy=best.policy, seed=1, record="full").log).seed == 1


def test_no_reply_gains_on_the_best_play_of_both_sides() -> None:
    game = Game("pig", goal=2)
    best = game.versus(exact=True, keep_policy=True)
    assert (best.value, best.opening.red) == (Fraction(6, 7), {"roll": 1, "hold": 0})
    assert [reply.gain for reply in game.versus(exact=True, policy=best.policy).replies.values()] == [0, 0]
    with pytest.raises(turnwright.InputError, match="one of its two sides"):
        game.fight(policy=best.policy, sides=game.sides)


def test_a_batch_agrees_with_the_odds_and_its_fights_can_be_run_again() -> None:
    batch = COIN_TOSS.sim(20_000, seed=1)
    low, high = batch.interval.attacker
    assert low < 5 / 12 < high
    assert COIN_TOSS.run(seed=1, fight=batch.examples.win.attacker).winner == "attacker"
    assert COIN_TOSS.run(seed=1, fight=batch.examples.win.defender).winner == "defender"


def test_random_line_ups_find_the_overpowered_hero() -> None:
    pool = [{"name": name, "hp": 10, "attack": attack} for name, attack in [("Imp", 1), ("Titan", 99), ("Orc", 2)]]
    batch = Game("duel").sim(60, seed=1, draw={"A": 1, "B": 1}, pool=pool, each=1)
    assert [rank.hero for rank in batch.ranking] == ["Titan", "Orc", "Imp"]


def test_a_comparison_sees_a_larger_army() -> None:
    change = COIN_TOSS.compare(COIN_TOSS.with_params(attackers=2), 5000, seed=1).win.attacker
    assert change.clear
    assert change.change == pytest.approx(0.754 - 0.417, abs=0.03)


def test_a_sweep_goes_into_pandas() -> None:
    assert attack_table(2).round(3).to_numpy().tolist() == [[0.417, 0.106], [0.754, 0.363]]


def test_a_sweep_takes_values_of_any_kind() -> None:
    over = {"script": [["strike"], ["execute"]], "boss_regen": [Fraction(3)], "repeat": [True]}
    rows = Game("boss").sweep(over, "solve", show=["status", "rounds"]).rows()
    assert [(row["boss_regen"], row["status"], row["rounds"]) for row in rows] == [
        (3, "optimal", 9),
        (3, "impossible", None),
    ]


def test_tuning_finds_the_least_value_or_the_closest() -> None:
    assert COIN_TOSS.tune("attackers", range(1, 9), "odds", first="win.attacker >= 0.9").value == 3
    assert COIN_TOSS.tune("attackers", "1..8", "odds", target=("win.attacker", 0.7)).value == 2


def test_a_game_s_own_checks_are_run() -> None:
    def checked(ask: str, attackers: int = 1) -> turnwright.Findings:
        check = f'{{ name = "fair", ask = "{ask}", expect = "win.attacker > 0.5" }}'
        return Game.from_text(
            f'format = 1\nextends = "risk"\nchecks = [{check}]', attackers=attackers, defenders=1
        ).check()

    assert checked("sim -n 1k", attackers=2).valid
    findings = checked("odds --exact")
    assert not findings.valid
    assert [(it.name, it.passed, it.result.win.attacker) for it in findings.checks] == [
        ("fair", False, Fraction(5, 12))
    ]
    with pytest.raises(InputError, match="can't ask"):
        checked("sim --html page.html")


def test_a_report_gives_the_call_that_makes_it_again() -> None:
    reports = [
        COIN_TOSS.sim(100, html=True),
        COIN_TOSS.odds(exact=True, html=True),
        COIN_TOSS.sweep({"attackers": range(1, 3)}, fights=50, show="win.attacker", html=True),
        COIN_TOSS.solve(luck="worst", html=True),
    ]
    for answer in reports:
        (call,) = re.findall('<code id="command"[^>]*>(.*)\\)</code>', answer.html)
        assert eval(f"{html.unescape(call)}, html=True)", {"game": COIN_TOSS}) == answer
    assert "html" not in COIN_TOSS.sim(100)


def test_a_comparison_has_a_report_and_a_plan_has_a_replay() -> None:
    assert (
        "With attackers = 3, the win rate of attacker rises"
        in COIN_TOSS.compare(COIN_TOSS.with_params(attackers=3), seed=1, html=True).html
    )
    assert "Victory for player after 17 rounds" in Game("boss").solve(html=True).html
