teams-kind = 最佳阵容
teams-fresh-dice = 胜率用新的随机数另行测得，附 95% 置信区间。
teams-margin-note = 血量优势是战斗结束时己方的剩余生命比例减去对手的。
teams-bias = 阵容正是按这些胜率选出的，因此胜率偏高。
teams-screened = 已先按战术初筛
teams-none-wins =
    { $proved ->
        [yes] 没有阵容能让{ $side }获胜。
       *[no] 没有找到能让{ $side }获胜的阵容。
    }最接近的是{ $team }。
teams-best =
    { $proved ->
        [yes] { $side }的最佳阵容
       *[no] 为{ $side }找到的最佳阵容
    }是{ $team }，胜率{ $win }。
teams-best-narrowly =
    { $proved ->
        [yes] { $side }的最佳阵容
       *[no] 为{ $side }找到的最佳阵容
    }是{ $team }，胜率{ $win }，但第二名与之相差无几。
teams-tried-all = 已尝试全部{ $teams }套阵容
teams-tried-some = { $teams }套阵容中已尝试{ $tried }套
teams-tried = 已尝试{ $teams }套阵容
teams-unfinished = { $fights }场超出步数上限


teams-meta-kind = 环境分析
teams-counters-kind = 克制阵容
teams-one = 单一阵容（{ $team }）
teams-several = { $teams }套阵容的混合（{ $team }占比最高，为{ $share }）
teams-so-far = 目前的环境是{ $played }。
teams-counter = 针对{ $team }，找到的最佳克制阵容是{ $counter }，得分{ $score }。
teams-settled = 环境稳定为{ $played }。找到的最佳应对阵容得分{ $score }。
teams-unsettled = 环境尚未稳定：面对{ $played }，有应对阵容得分{ $score }。
teams-mix = 环境构成
teams-mix-note = 各阵容的出场率。出场率受随机数的影响远大于得分。
teams-counters = 最佳克制阵容
teams-replies = 对当前环境的最佳应对
teams-counters-note = 用新的随机数测得，双方互换位置各打一遍，平局算半场胜利。
teams-equilibrium-note = 面对均衡环境，任何阵容的得分都不会超过 50%。
teams-heroes = 环境中的英雄
teams-heroes-note = 各英雄的出场率。
teams-map = 克制关系
teams-map-note = 各阵容对每个对手的得分。双方互换位置各打一遍，平局算半场胜利。


teams-both-seats = 互换位置后的综合得分
teams-top-scorer = 综合两个位置，{ $team }对其他阵容的得分最高，为{ $score }。
teams-seat-advantage = { $side }的位置占优，得分{ $score }。
teams-no-seat-advantage = 两个位置都没有明显优势。
