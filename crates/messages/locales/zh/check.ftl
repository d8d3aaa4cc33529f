check-kind = 检查
check-ok = 通过
check-warning = 警告
check-failed = 未通过
check-undecided = 未确定
check-wrong = 不成立
check-no-mistakes = 没有错误：{ $title }
check-expected = 预期：{ $expected }
check-found = 实际：{ $found }
check-sound =
    prefer { $preference }：在{ $complete ->
        [yes] 全部
       *[no] 前
    }{ $positions }个局面中没有反例
check-sound-bound =
    下界 { $bound }：在{ $complete ->
        [yes] 全部
       *[no] 前
    }{ $positions }个局面中没有反例
check-bound = 下界 { $bound }
check-claimed = 按此下界，至少还要{ $rounds }回合才能获胜
check-preferred = 被偏好的局面，{ $position }
check-other = 然而，{ $position }
check-no-moves = 未作任何行动
check-no-win = { $moves }之后：无法获胜
check-win-at-once = { $moves }之后：当回合即可获胜
check-win-at-least = { $moves }之后：至少还要{ $rounds }回合才能获胜
check-win-only = { $moves }之后：只要再{ $rounds }回合就能获胜


check-logs-kind = 校验
check-valid = 有效
check-rejected = 无效
check-unchecked = 未校验
check-logs-valid = { $logs }份日志中有{ $valid }份有效。
