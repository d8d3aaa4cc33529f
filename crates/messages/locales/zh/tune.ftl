tune-kind = 调参
tune-tried-values = { $values }个取值中已尝试{ $tried }个
tune-tried = 已尝试{ $tried }种组合
tune-tried-all = 已尝试全部{ $tried }种组合
tune-stopped-at = 停在{ $value }
tune-there = 该取值下的结果
tune-least = { $name } = { $value }是满足{ $condition }的最小值
tune-greatest = { $name } = { $value }是满足{ $condition }的最大值
tune-closest = { $name } = { $value }时，{ $figure }最接近{ $target }
tune-closest-so-far = 目前{ $name } = { $value }时，{ $figure }最接近{ $target }
tune-right = { $name } = { $value }符合要求
tune-none-gives = 已尝试的{ $name }取值都不满足{ $condition }
tune-none-has-figure = 已尝试的{ $name }取值都得不到{ $figure }
tune-none-right = 已尝试的{ $name }取值都不符合要求
tune-no-figures = 已尝试的组合都无法得到全部目标所需的数据。
tune-reached = 取{ $values }可达到目标。
tune-all-reached = 取{ $values }可达到全部目标。
tune-fit-so-far = 目前最接近的是{ $values }。
tune-not-reached = 未达到目标。最接近的是{ $values }。
tune-not-all-reached = 未达到全部目标。最接近的是{ $values }。
tune-values = 取值
tune-targets = 目标
tune-misses = 未达标
tune-out-of-reach = 在这个取值范围内，{ $figure }无法达到{ $target }：已尝试的结果为{ $seen }。
tune-passes-over = { $figure }跨过了{ $target }，最接近的是{ $found }。缩小步长也许能达到。
tune-pulled-away = { $figure }为{ $found }，而目标是{ $target }。尝试中它的范围是{ $seen }，因此是受其他目标牵制，或步长太大。
tune-verdict-reached = 达标
tune-verdict-too-high = 偏高
tune-verdict-too-low = 偏低
tune-verdict-missed = 未达到
tune-verdict-no-figure = 无数据
tune-verdict-stopped = 已中止
tune-tip-values = 加 --exhaustive 可尝试每个取值。
tune-tip-combinations = 加 --exhaustive 可尝试每种组合。
tune-tip-table = 加 --csv 文件名，可写出调整后的表格。


tune-within = { $figure }容差{ $tolerance }
tune-rows-reached =
    { $rows }行中有{ $reached }行达到{ $targets ->
        [1] 目标
       *[other] 全部目标
    }。
tune-no-rows = 没有调整任何一行。
tune-why-too-high = 所有尝试过的取值都使结果高于目标。
tune-why-too-low = 所有尝试过的取值都使结果低于目标。
tune-why-missed = 步长跨过了目标，或受到另一个目标的牵制。
tune-why-no-figure = 结果中没有这项数据。
tune-why-stopped = 预算已用完。
tune-chart = 调整后{ $name }随{ $axis }的变化
tune-every-row = 各行明细
tune-sheet = 调整结果
