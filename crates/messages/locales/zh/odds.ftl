odds-kind = 精确概率
odds-following = { $sides }按策略行动
odds-best-mean =
    { $least ->
        [yes] { $sides }按最优打法，平均{ $measure }最低为{ $value }。
       *[no] { $sides }按最优打法，平均{ $measure }最高为{ $value }。
    }
odds-best-chance = 按最优打法，{ $sides }的胜率为{ $chance }。
odds-endless = 这场战斗永远不会结束。
odds-no-winner = 没有任何一方能获胜。
odds-headline = { $side }的胜率为{ $chance }{ $rivals }。
odds-rival = ，{ $side }为{ $chance }
odds-never-ends = 无法结束
odds-fractions = 分数形式
odds-fraction-too-long = 分数太长，这里不显示。完整数据见 JSON 结果。
odds-distribution = { $measure }的分布
odds-tail = 尾部概率为{ $chance }的战斗未继续计算。
odds-may-never-end = 可能无法结束
odds-best-move = { $option }（最优）
odds-openings = 开局行动
odds-openings-note = 之后都按最优打法时，各行动的价值。
odds-standing = { $side }存活{ $alive }个
odds-nobody = 无人存活
odds-survivors = 存活情况
odds-survivors-note = 共{ $all }种，这里列出最可能的{ $shown }种。完整数据见 JSON 结果。
odds-units = 单位
odds-tip = 加 --distribution 可画出回合数或某个指标的分布。
