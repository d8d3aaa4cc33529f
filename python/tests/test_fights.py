"""Stepping a fight, and its log."""

import copy
from pathlib import Path

import pytest

import turnwright
from turnwright import Fight, Game, InputError, Referee, RejectedError


def finish(fight: Fight) -> turnwright.Outcome:
    while fight.outcome is None:
        fight.choose(0)
    return fight.outcome


def test_a_fight_gives_menus_events_and_an_outcome() -> None:
    fight = Game("boss").fight()
    assert fight.menu is not None
    assert [option.skill for option in fight.menu.options] == ["attack", "reckless", "dodge", "heal"]
    events = fight.choose("搏命一击")
    assert [(event.target, event.amount) for event in events if event.event == "damage"] == [(1, 20), (0, 10), (0, 15)]
    assert fight.units[0].hp == 75
    fight.choose("heal")
    assert len(fight.units[0].statuses) == 1
    assert finish(fight).winner == "boss"
    assert fight.menu is None


def test_a_wrong_choice_changes_nothing() -> None:
    fight = Game("boss").fight()
    menu = fight.menu
    for wrong in ("atack", 4):
        with pytest.raises(InputError):
            fight.choose(wrong)
    assert fight.menu == menu


def test_copies_saves_and_undoing_keep_the_dice() -> None:
    game = Game("ogre")
    fight = game.fight(seed=5)
    assert not fight.undo()
    first_events = fight.choose(0)
    assert fight.undo()
    assert fight.choose(0) == first_events
    twins = [copy.deepcopy(fight), game.restore(fight.save()), game.restore(fight.save(compact=True))]
    assert [finish(twin) for twin in twins] == [finish(fight)] * 3


def test_a_log_verifies_replays_and_makes_a_page(tmp_path: Path) -> None:
    outcome = Game("ogre").run(seed=3, record="full")
    path = tmp_path / "fight.jsonl"
    path.write_bytes(outcome.pop("log"))
    assert turnwright.verify(path) == turnwright.replay(path.read_bytes()) == outcome
    assert "Log verified" in turnwright.replay_page(path)


def test_a_forged_log_is_rejected_at_its_line() -> None:
    lines = Game("ogre").run(seed=3, record="full").log.splitlines(keepends=True)
    del lines[4]
    with pytest.raises(RejectedError) as caught:
        turnwright.verify(b"".join(lines))
    assert caught.value.line == 5


def test_a_referee_trusts_only_its_own_game_and_seed() -> None:
    game = Game("ogre")
    fight = game.fight(seed=7)
    outcome, log = finish(fight), fight.save(compact=True)
    referee = Referee(game, sides=game.sides[0])
    assert referee.verify(log, seed=7) == outcome
    with pytest.raises(RejectedError):
        referee.verify(log, seed=8)
    with pytest.raises(RejectedError):
        Referee(game).verify(log, seed=7)


def test_a_referee_checks_the_variants_of_an_open_game_with_one_compilation() -> None:
    game = Game("ogre").leave_open("potions")
    referee = Referee(game)
    runs = [Game("ogre", potions=potions).run(seed=7, record="full") for potions in range(3)]
    for potions, run in enumerate(runs):
        assert referee.verify_variant(game.with_params(potions=potions), run.log, seed=7).rounds == run.rounds
    with pytest.raises(RejectedError):
        referee.verify_variant(game.with_params(potions=1), runs[2].log, seed=7)
    assert (game.compilations, Game("ogre").compilations) == (1, None)
