"""The questions that a game file holds, and sweeps at several levels of skill."""

import multiprocessing
import zipfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from io import BytesIO

import pytest

from turnwright import Game, InputError

GAME = Game.from_text("""
format = 2
extends = "ogre"
questions."Who wins?" = "sim -n 50"
questions.curve = "sweep --over hero_hp=20..50:10 --think 0,5 --ask 'sim -n 10'"
""")


def test_a_report_has_the_answer_of_each_question() -> None:
    report = GAME.report(seed=1, html=True, xlsx=True)
    assert report.questions[0].answer.mean == GAME.sim(50, seed=1).mean
    assert report.questions[1].answer == GAME.sweep({"hero_hp": range(20, 51, 10)}, think=[0, 5], fights=10, seed=1)
    assert "Who wins?" in report.html
    assert "xl/worksheets/sheet3.xml" in zipfile.ZipFile(BytesIO(report.xlsx)).namelist()
    assert GAME.report("curve", seed=1).questions == report.questions[1:]
    with pytest.raises(InputError, match="did you mean `curve`"):
        GAME.report("curv")


def test_an_executor_changes_nothing_in_a_report() -> None:
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as processes:
        assert GAME.report(seed=1, html=True, xlsx=True, executor=processes) == GAME.report(
            seed=1, html=True, xlsx=True
        )


@pytest.mark.parametrize("question", ["sim -n 50", "sweep --over potions=0,1 --ask odds --show nothing"])
def test_the_tasks_of_a_lone_question_are_shared_and_its_mistake_stays_in_the_report(question: str) -> None:
    game = Game.from_text(f"format = 2\nextends = 'ogre'\nquestions.q = '{question}'")
    with ThreadPoolExecutor(2) as threads:
        assert game.report(seed=1, executor=threads, shares=2) == game.report(seed=1)
