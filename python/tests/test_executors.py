"""Work that is spread over threads, processes or a cluster gives just what one process gives."""

import multiprocessing
import os
import pickle
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import psutil
import pytest
from distributed import Client, LocalCluster

import turnwright
from turnwright import Game, InputError

GAME = Game("risk", attackers=6, defenders=5)
ROWS = [{"defenders": 8, "goal": 0.4}, {"defenders": 12, "goal": 0.8}]
WIDE = {"win.attacker": 0.06}


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request: pytest.FixtureRequest) -> Iterator[Executor]:
    if request.param == "threads":
        with ThreadPoolExecutor(3) as threads:
            yield threads
    elif request.param == "processes":
        with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as processes:
            yield processes
    else:
        with local_cluster() as cluster, Client(cluster) as client:
            worker_processes = set(client.run(os.getpid).values())
            assert len(worker_processes - {os.getpid()}) == 2
            assert listening_addresses({os.getpid(), *worker_processes}) == {"127.0.0.1"}
            yield client.get_executor()


def local_cluster() -> LocalCluster:
    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        # With no dashboard, the scheduler still serves its health over HTTP, by default on every interface.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def listening_addresses(processes: set[int]) -> set[str]:
    sockets = [socket for process in processes for socket in psutil.Process(process).net_connections()]
    return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}


def test_a_batch_is_the_same(executor: Executor) -> None:
    assert GAME.sim(10_007, seed=11, executor=executor, shares=7) == GAME.sim(10_007, seed=11)


def test_a_breakdown_is_the_same(executor: Executor) -> None:
    game = Game("party")
    batch = game.sim(9, breakdown=True, executor=executor, shares=2)
    assert batch == game.sim(9, breakdown=True)
    knight = batch.units[0].breakdown
    assert knight.absorbed == sum(held.absorbed for held in knight.statuses) > 0
    assert game.sim(9, html=True, executor=executor, shares=2).units == game.sim(9, html=True).units == batch.units
    assert "breakdown" not in game.sim(9).units[0]


def test_shares_roll_from_one_drawn_seed(executor: Executor) -> None:
    batch = GAME.sim(3, executor=executor)
    assert batch == GAME.sim(3, seed=batch.seed)


@pytest.mark.parametrize(("ask", "options"), [("sim", {"fights": 500, "seed": 2}), ("odds", {"exact": True})])
def test_a_sweep_is_the_same(executor: Executor, ask: str, options: dict[str, object]) -> None:
    over = {"attackers": range(1, 5), "defenders": [3, 1]}
    assert GAME.sweep(over, ask, executor=executor, shares=3, **options) == GAME.sweep(over, ask, **options)


def test_a_worker_s_error_reaches_the_caller(executor: Executor) -> None:
    with pytest.raises(InputError, match="attackers"):
        GAME.sweep({"atackers": [1, 2]}, "odds", executor=executor)


def test_shares_merge_in_any_order_but_never_twice_or_across_seeds() -> None:
    early, late = (pickle.loads(pickle.dumps(GAME.sim_share(part, seed=4))) for part in (range(300), range(300, 1000)))
    assert turnwright.merge([late, early]) == GAME.sim(1000, seed=4)
    for wrong in (early, GAME.sim_share(range(300, 1000), seed=5)):
        with pytest.raises(InputError):
            turnwright.merge([early, wrong])


def test_tuning_is_the_same(executor: Executor) -> None:
    over, target = {"attackers": range(1, 13), "defenders": range(1, 13)}, {"win.attacker": 0.7, "mean.rounds": 5}
    for tune in (
        partial(GAME.tune, over, target=target, within={**WIDE, "mean.rounds": 1}),
        partial(GAME.tune, "attackers", range(1, 9), first="win.attacker > 0.5"),
        partial(GAME.tune_rows, ROWS, {"attackers": range(1, 30)}, target=("win.attacker", "goal"), within=WIDE),
    ):
        alone = tune(fights=800, seed=1)
        assert alone.reached
        assert tune(fights=800, seed=1, executor=executor, shares=2) == alone


def test_weights_and_comparisons_are_the_same(executor: Executor) -> None:
    after, party = GAME.with_params(attackers=8), Game("party")
    for ask in (
        partial(GAME.weights, {"attackers": 1, "defenders": None}),
        partial(GAME.compare, after),
        partial(GAME.compare_over, after, {"defenders": [2, 5, 9]}),
        partial(party.compare, party, draw={"heroes": 2}),
    ):
        assert ask(fights=300, seed=1, executor=executor, shares=2) == ask(fights=300, seed=1)


def test_an_error_in_a_task_reaches_the_caller(executor: Executor) -> None:
    with pytest.raises(InputError, match="defenders"):
        GAME.compare_over(GAME.with_params(attackers=8), {"defenders": [-1, 2]}, executor=executor)
