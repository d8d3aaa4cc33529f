narration-round = 第{ $round }回合
narration-uses = { $unit }使用「{ $skill }」
narration-uses-on = { $unit }对{ $target }使用「{ $skill }」
narration-option-on = { $skill } → { $target }
narration-chooses = { $unit }选择了{ $option }（{ $prompt }）
narration-damage =
    { $unit }受到{ $amount }点{ $critical ->
        [yes] 暴击伤害
       *[no] 伤害
    }
narration-damage-from =
    { $cause }对{ $unit }造成{ $amount }点{ $critical ->
        [yes] 暴击伤害
       *[no] 伤害
    }
narration-heal = { $unit }回复{ $amount }点生命
narration-heal-from = { $cause }为{ $unit }回复{ $amount }点生命
narration-cause-status = 「{ $status }」
narration-cause-owned = { $unit }的「{ $status }」
narration-cause-unskilled = { $unit }（没有技能）
narration-hp-of = { $hp }（上限{ $cap }）
narration-stat = { $unit }的{ $stat }：{ $change }
narration-status-from = { $source }的{ $status }
narration-status-gained = { $unit }获得「{ $status }」{ $stacks }
narration-status-held = { $unit }带有「{ $status }」{ $stacks }
narration-status-lost = { $unit }失去「{ $status }」
narration-time-left = 剩余{ $time }
narration-status-field = { $unit }的「{ $status }」{ $field }：{ $change }
narration-status-field-sourced = { $unit }身上「{ $status }」的{ $field }：{ $change }
narration-ready = { $unit }的「{ $skill }」冷却完毕
narration-cooldown = { $unit }的「{ $skill }」剩余冷却{ $time }
narration-charges = { $unit }的「{ $skill }」剩余{ $left }次
narration-death = { $unit }阵亡
narration-revival = { $unit }复活
narration-replacement = { $unit }替补上场
narration-withdrawal = { $unit }退到后备
narration-absent = { $unit }尚未参战
narration-leave = { $unit }脱离战斗
narration-wave = { $side }的第{ $wave }波登场
narration-extra-turn = { $unit }获得额外行动
narration-summon = { $unit }加入{ $side }
narration-fizzle = { $unit }的「{ $skill }」落空
narration-retarget = { $unit }的「{ $skill }」转向{ $target }
narration-retarget-nobody = { $unit }的「{ $skill }」失去目标
narration-skip = { $unit }无法行动：{ $why }
narration-immune = { $unit }免疫「{ $status }」


narration-unchanged = 不变
narration-reordered = 顺序改变
narration-gains = 增加{ $items }
narration-loses = 减少{ $items }


narration-victory = { $side }获胜，历时{ $rounds }回合。
narration-victory-by-tie = { $side }按同归于尽的判定规则获胜，历时{ $rounds }回合。
narration-victory-because = { $side }获胜，历时{ $rounds }回合：{ $reason }。
narration-draw = 平局，历时{ $rounds }回合。
narration-tie = 平局，历时{ $rounds }回合：各方同归于尽。
narration-stalemate = 僵局判平，历时{ $rounds }回合：战斗陷入循环。
narration-round-limit = 达到{ $rounds }回合的上限，判为平局。
narration-no-winner = 未分胜负，历时{ $rounds }回合：{ $reason }。
