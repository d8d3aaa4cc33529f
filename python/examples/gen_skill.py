"""Finds the fastest win against a boss whose moves are known."""

import turnwright


def gen_skill(boss_skill: list[str]) -> list[str] | None:
    """The shortest list of the player's skills that beats this script, by their labels, or None if none does."""
    solution = turnwright.Game("boss", script=boss_skill).solve()
    return None if solution.plan is None else [step.label for step in solution.plan]


if __name__ == "__main__":
    print(gen_skill(["普通攻击", "普通攻击", "致命一击"] * 10))
