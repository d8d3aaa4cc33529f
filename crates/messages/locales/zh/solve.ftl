solve-kind = 求解
solve-plan = 方案
solve-other-rolls = 掷骰结果不同时，可能需要不同的行动。
solve-known = 已知结论
solve-proved = 已证明的结论
solve-not-proved = 未证明
solve-assumes = 假设{ $preference }不会更差
solve-cut-short = 搜索提前结束：{ $why }。可能存在更好的方案。
solve-cut-short-with-no-plan = 搜索提前结束：{ $why }。仍可能存在可行的方案。
solve-worth-cut-short = 对各技能价值的搜索提前结束：{ $why }。方案本身已证明。
solve-for-most = 使{ $measure }最大
solve-for-fewest = 使{ $measure }最少
solve-for-least = 使{ $measure }最小
solve-rounds = { $rounds }回合
solve-in-rounds = 用时{ $rounds }回合
solve-on = { $option } → #{ $target }


solve-impossible =
    { $luck ->
        [best] 即使运气最好，{ $sides }也没有能成功的方案。
        [worst] 运气最差时，{ $sides }没有能成功的方案。
       *[none] { $sides }没有能成功的方案。
    }
solve-optimal =
    { $luck ->
        [best] 运气最好时，{ $sides }的最优方案为{ $value }，不存在更好的方案。
        [worst] 运气最差时，{ $sides }的最优方案为{ $value }，不存在更好的方案。
       *[none] { $sides }的最优方案为{ $value }，不存在更好的方案。
    }
solve-unbounded =
    { $luck ->
        [best] 运气最好时，{ $sides }的任何方案都还能更好。
        [worst] 运气最差时，{ $sides }的任何方案都还能更好。
       *[none] { $sides }的任何方案都还能更好。
    }
solve-so-far =
    { $luck ->
        [best] 运气最好时，目前为{ $sides }找到的最好方案为{ $value }。
        [worst] 运气最差时，目前为{ $sides }找到的最好方案为{ $value }。
       *[none] 目前为{ $sides }找到的最好方案为{ $value }。
    }
solve-none-found = 搜索停止前，没有为{ $sides }找到方案。


solve-wins = 获胜
solve-ends-with = 以{ $goal }结束
solve-with-luck =
    { $luck ->
        [best] { $what }（运气最好时）
        [worst] { $what }（运气最差时）
       *[none] { $what }
    }
solve-no-plan = 没有方案能{ $succeeds }
solve-endless =
    { $large ->
        [yes] 在能{ $succeeds }的方案中，{ $measure }可以任意大
       *[no] 在能{ $succeeds }的方案中，{ $measure }可以任意小
    }
solve-given = 在{ $value }的前提下，{ $claim }
solve-best-found = 已找到的最好方案：{ $figures }。
solve-none-yet = 目前还没找到能{ $succeeds }的方案。
solve-bound = 任何方案都不会好于{ $bound }。
solve-and-then = { $first }，其次{ $second }
solve-among-wins = 搜索目标：在能获胜的方案中，{ $aim }。
solve-among-goals = 搜索目标：在以{ $goal }结束的方案中，{ $aim }。
solve-assumes-bound = 假设下界 { $bound } 成立
solve-assumed-bounds = 假设以下下界成立：{ $bounds }。
solve-never-worse = 由规则可证，以下情况不会更差：{ $preferences }。
solve-lower-bound = 由规则可证，获胜必须打掉的生命值只能以有限的速度减少。
solve-assumes-nothing = 不依赖任何假设。
solve-assumptions = 假设以下情况不会更差：{ $preferences }。
solve-infinitely-many = 同样好的方案有无穷多个：存在没有代价的行动循环。
solve-unique = 最优方案是唯一的。
solve-many = 共有{ $plans }个最优方案。
solve-worths = 各技能的价值
solve-at-best = 达到上限：最好不过{ $bound }
solve-leans = 依赖游戏的声明
solve-tip = 加 --save-policy 可保存每种掷骰结果下的行动。
