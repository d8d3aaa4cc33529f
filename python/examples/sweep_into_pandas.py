"""The attacker's true chances in Risk, for every size of both armies, as a pandas table."""

import pandas

import turnwright


def attack_table(most: int) -> pandas.DataFrame:
    """The attacker's chance, with attackers down and defenders across."""
    armies = range(1, most + 1)
    sweep = turnwright.Game("risk").sweep({"attackers": armies, "defenders": armies}, "odds")
    return sweep.to_pandas().pivot(index="attackers", columns="defenders", values="win.attacker")


if __name__ == "__main__":
    print(attack_table(6).round(3))
