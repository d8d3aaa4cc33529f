"""Sides that think."""

import turnwright

OGRE = turnwright.Game("ogre", hero_hp=20, ogre_hp=20, potions=1)


def test_a_thinker_drinks_what_tactics_leave() -> None:
    levels = OGRE.levels(40, think=[0, 20], seed=1)
    assert levels.only_thinkers == ["drink"]
    assert levels.levels[1].win == OGRE.sim(40, think=20, seed=1).win.heroes
    assert OGRE.sim(40, think={"heroes": 20}, seed=1) == OGRE.sim(40, think=20, sides="heroes", seed=1)


def test_a_loop_that_asks_a_thinker_plays_the_thinkers_fight() -> None:
    fight = OGRE.fight(seed=3)
    while fight.menu:
        thought = fight.think(50)
        assert sum(thought.playouts) <= 50
        fight.choose(thought.option)
    assert fight.outcome is not None
    assert fight.outcome.units == OGRE.run(think=50, seed=3).units


def test_a_thinking_opponent_is_never_asked() -> None:
    fight = OGRE.fight(think={"heroes": 10}, seed=3)
    while menu := fight.menu:
        assert fight.units[menu.options[0].unit or 0].side == "ogres"
        fight.choose(0)
    assert turnwright.verify(fight.save()).winner == OGRE.run(think=10, seed=3).winner
