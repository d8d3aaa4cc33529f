common-seed = 种子{ $seed }
common-fights = { $fights }场战斗
common-positions = { $positions }个局面
common-yes = 是
common-no = 否
common-none = 无
common-never = 从未使用
common-side-wins = { $side }获胜
common-draw = 平局
common-unfinished = 未打完
common-mean-of = 平均{ $measure }
common-who-wins = 胜负
common-lengths = 战斗回合数
common-measures = 指标
common-tactics = 按战术
common-think = 推演{ $playouts }次
common-stalemates = 僵局的回合数计到被发现为止
common-partial = 这是部分结果：{ $why }。数据只涵盖已完成的部分。
common-interrupted = 计算被中断
common-out-of-time = 时间预算已用完
common-out-of-memory = 内存预算已用完
common-out-of-positions = 局面数预算已用完
common-out-of-steps = 有战斗超出了步数上限
common-out-of-budget = 预算已用完
common-exact = 精确值
common-within = 误差不超过{ $error }
common-explosions-cut = 爆炸骰在概率低于 2^-64 处截断
common-dice-first = 先掷骰再决策：这是掷出{ $rolls }之后的选择。
common-clear-in-list = 各项分别取 95% 置信区间。是否显著已按列表长度做了多重比较校正。


common-measure =
    { $name ->
        [rounds] 回合数
       *[other] { $name }
    }
common-field =
    { $name ->
        [rounds] 回合数
        [draw] 平局率
        [endless] 无法结束的概率
        [unfinished] 未打完的比例
        [winner] 胜方
        [reason] 结束原因
        [status] 结论
        [value] 最优值
        [states] 局面数
        [fights] 场数
       *[other] { $name }
    }
common-field-win = { $side }的胜率
common-field-mean = 平均{ $measure }
common-field-measure = 最终{ $measure }
common-status =
    { $status ->
        [optimal] 最优
        [impossible] 无解
        [unbounded] 无界
        [limit] 达到上限
       *[other] { $status }
    }
