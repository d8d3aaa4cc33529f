sweep-win-rate = { $side }的胜率
sweep-rate =
    { $name ->
        [draw] 平局率
        [endless] 无法结束的概率
        [unfinished] 未打完的比例
       *[other] { $name }的概率
    }
sweep-rounds = 回合数
sweep-final = 最终{ $measure }
sweep-optimum = { $measure }的最优值
sweep-kind = 参数扫描
sweep-points = { $points }个点
sweep-cut-short = 带 ? 的数据未算完。
sweep-band = 色带是 95% 置信区间。
sweep-every-point = 各点明细


sweep-none-finished = 扫描没有完成任何一个点。
sweep-no-figures = 扫描没有得到数据。
sweep-is = { $figure }为{ $value }。
sweep-always = 在全部{ $points }个点上，{ $figure }始终为{ $value }。
sweep-only-some = { $points }个点中只完成了{ $finished }个。
sweep-ranges = { $figure }最低为{ $low }，最高为{ $high }。
sweep-tally = { $figure }：{ $tally }。
sweep-tally-first = { $points }个点为{ $value }
sweep-tally-next = { $points }个点为{ $value }
sweep-one-line = { $axis }从{ $start }增至{ $end }时，{ $figure }{ $course }。
sweep-first-line = 随着{ $axis }增大，{ $line }时，{ $figure }{ $course }。
sweep-next-line = { $line }时，{ $course }。


sweep-moves =
    { $way ->
        [rises] 从{ $from }升至{ $to }
        [falls] 从{ $from }降至{ $to }
       *[goes] 从{ $from }变为{ $to }
    }
sweep-moves-and-passes =
    { $again ->
        [yes] { $moves }，{ $place }首次越过 50%
       *[no] { $moves }，{ $place }越过 50%
    }
sweep-passes =
    { $again ->
        [yes] { $place }首次越过 50%
       *[no] { $place }越过 50%
    }
sweep-averages-and-passes = 平均为{ $mean }，{ $passes }
sweep-stays = 保持在{ $value }
sweep-at = 在{ $value }处
sweep-between = 在{ $low }与{ $high }之间
