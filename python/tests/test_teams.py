"""Searching for teams, here or through an executor."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from turnwright import Game, InputError

PARTY = Game("party")


def test_the_best_teams_come_with_a_page() -> None:
    answer = PARTY.teams("heroes", 1, where="members[0].speed > 4", seed=1, html=True)
    assert [team.members for team in answer.teams] == [["witch"]]
    assert "game.teams(" in answer.html


def test_threads_find_the_same_teams() -> None:
    with ThreadPoolExecutor(3) as threads:
        found = PARTY.teams("heroes", orders=True, fights=2000, seed=1, executor=threads)
        with pytest.raises(InputError, match="no hero `wich`"):
            PARTY.teams("heroes", include="wich", executor=threads)
    assert found == PARTY.teams("heroes", orders=True, fights=2000, seed=1)


def test_processes_find_the_same_meta() -> None:
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as processes:
        found = PARTY.meta(["heroes", "foes"], 2, fights=20_000, seed=1, executor=processes, shares=3)
    assert found == PARTY.meta(["heroes", "foes"], 2, fights=20_000, seed=1)
    assert sum(team.share for team in found.mix) == pytest.approx(1)
