sim-kind = 模拟
sim-no-dice = 没有随机因素，每场都相同
sim-headline = { $fights }场战斗中，{ $side }的胜率为{ $share }。
sim-headline-with-length = { $fights }场战斗中，{ $side }的胜率为{ $share }，平均每场{ $rounds }回合。
sim-no-winner = { $fights }场战斗中没有任何一方获胜。
sim-no-winner-with-length = { $fights }场战斗中没有任何一方获胜，平均每场{ $rounds }回合。
sim-outcomes-note = 置信区间取 95%。“首场”是第一场出现该结果的战斗。
sim-lengths-note = 最短{ $shortest }回合，最长{ $longest }回合。
sim-measures-note = 各指标的平均值及其 95% 置信区间。极值后注明首次出现的场次。
sim-tip = 要查看第 N 场（#N），请使用同一种子并加上 --fight N。


sim-best-and-worst = 含{ $best }的阵容胜率最高，为{ $high }；含{ $worst }的最低，为{ $low }。
sim-best = 含{ $best }的阵容胜率最高，为{ $high }。
sim-worst = 含{ $worst }的阵容胜率最低，为{ $low }。
sim-no-best = 每个英雄约有{ $lineups }套阵容，看不出谁明显最强或最弱。
sim-heroes = 英雄胜率排行
sim-heroes-note = 含该英雄的阵容的胜率，及其 95% 置信区间。
sim-pairs = 搭配效果
sim-pairs-note = 增益是实际胜率比按各自表现推算的胜率高出的百分点。只列出差异显著的组合。
sim-pairs-ends = 这里是{ $pairs }个组合中最好和最差的几个。


sim-given = 单位与技能
sim-given-note = 场均数据。每个单位下的各行相加即为其总计。
sim-given-note-totals = 场均数据。单位的总计包含其触发效果和状态的持续效果。
sim-never-used = 从未使用：{ $skills }。
sim-status-line = { $status }（状态）
sim-other-rules = （其他规则）
sim-taken = 各单位承受情况
sim-taken-note = 场均数据。失去行动指因眩晕或被跳过而未能行动的次数。
sim-uptime-note = 覆盖率是状态存在的时间占整场战斗的比例。
sim-uptime-in-csv = 各状态及其覆盖率见 CSV。
