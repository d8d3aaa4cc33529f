compare-kind = 版本对比
compare-fights = 每个版本{ $fights }场
compare-with = 改为{ $settings }后，{ $headline }
compare-win-rate-moves =
    { $rises ->
        [yes] { $side }的胜率从{ $before }升至{ $after }。
       *[no] { $side }的胜率从{ $before }降至{ $after }。
    }
compare-mean-moves = 胜率没有显著变化，但平均{ $measure }变化了{ $change }。
compare-no-difference = { $fights }场战斗未显示两个版本有显著差异。
compare-win-rates = 胜率变化
compare-win-rates-note = 单位为百分点，附 95% 置信区间。
compare-figures = 全部数据
compare-clear-note = 95% 置信区间不含 0 的变化即为显著。
compare-first-note = “首场”是第一场出现差异的战斗。
compare-examples = 值得一看的战斗
compare-examples-note = 编号相同的战斗在两个版本中使用相同的种子。
compare-first-differing = 首场出现差异：{ $figures }
compare-first-won = { $side }的首场胜利
compare-first-drawn = 首场平局
compare-hero-by = { $hero } { $change }
compare-no-hero-moves = { $heroes }个英雄都没有显著变化。
compare-one-hero-moves = { $heroes }个英雄中只有一个变化显著：{ $leaders }。
compare-heroes-move = { $heroes }个英雄中有{ $moved }个变化显著，幅度最大的是{ $leaders }。
compare-heroes-note = 数值是含该英雄的阵容的胜率，因此被改动英雄的队友也会略有变化。
compare-moved = 显著变化
compare-every = 全部{ $noun }
compare-changes = 改动内容
compare-no-changes = 两个版本的规则和参数完全相同。
compare-changes-left-out = 另有{ $changes }处改动未列出。JSON 结果最多包含 1,000 处。


compare-fights-at-points = 每个点每个版本{ $fights }场
compare-least-fights-at-points = 每个点每个版本至少{ $fights }场
compare-figure-note = 对比的数据是{ $figure }。
compare-no-points = 没有完成任何一个点的对比。
compare-no-point-moves = 在全部{ $points }个点上，{ $figure }都没有显著变化。
compare-points-rise = { $points }个点中，{ $figure }在{ $rises }个点显著上升。
compare-points-fall = { $points }个点中，{ $figure }在{ $falls }个点显著下降。
compare-points-rise-and-fall = { $points }个点中，{ $figure }在{ $rises }个点显著上升，在{ $falls }个点显著下降。
compare-moves-most = 变化最大的是{ $point }，从{ $before }变为{ $after }。
compare-chart = 各版本下{ $figure }随{ $axis }的变化
