tables-loading = 正在读取表格…
tables-none = 这个游戏没有表格，单位和技能都写在规则里。
tables-has-mistakes = 修正游戏中的错误后才能显示。
tables-sheets = 工作表
tables-notes = 关于表格读取的 { $count } 条提示
tables-add-row = 添加一行
tables-leave-out-row = 忽略此行
tables-read-row = 恢复此行
tables-undo = 撤销
tables-redo = 重做
tables-dismiss = 知道了
tables-wrong-cells = { $count } 处错误 ›
tables-cell-date = 日期
tables-cell-uncalculated = 待计算

## 表格下方的一行

tables-keys = 直接输入即可修改单元格，也可以从 Excel 粘贴。新的一行写在表格正下方。
tables-read-as = 游戏把这一列读作“{ $column }”。
tables-read-as-with-default = 游戏把这一列读作“{ $column }”，留空表示 { $value }。
tables-left-out = 未读取：{ $why }。
tables-not-used = 游戏没有读取这张工作表。
tables-not-found = 修正标出的单元格后才能读取这张表。
tables-written-in = 这张表写在 { $file } 里，只能在那里修改。
tables-uncalculated = { $count ->
        [1] { $cell } 的公式可能受这次改动影响，已清除其结果。游戏不读取它，Excel 打开时会重新计算。
       *[other] { $cell } 等 { $count } 个公式可能受这次改动影响，已清除其结果。游戏不读取它们，Excel 打开时会重新计算。
    }
tables-why-above-header = 这一行在表头上方
tables-why-comment = 这一行被标为注释
tables-why-nothing-known = 这一行在要读取的列里没有内容
tables-why-second-header = 这一行是字段类型或字段名
tables-why-marked-heading = 列名以 # 开头
tables-why-no-heading = 这一列没有列名
tables-why-unknown-column = 游戏用不到这一列
tables-why-outside-chart = 这一列不属于对照表

## 有错误的单元格

tables-wrong-layout = 这个单元格使表格无法读取。如果这一行不是数据（例如合计），请忽略此行。
tables-wrong-empty = “{ $column }”不能留空。
tables-wrong-number = “{ $column }”应填数字{ $limits }。
tables-wrong-whole = “{ $column }”应填整数{ $limits }。
tables-limits = （{ $limits }）
tables-wrong-flag = “{ $column }”应填“是”或“否”。
tables-wrong-option = “{ $column }”应填以下之一：{ $options }。
tables-wrong-reference = “{ $column }”必须是“{ $table }”表中已有的一行。
tables-wrong-name = “{ $column }”不能填这个值。
tables-wrong-skill = “{ $column }”必须是游戏中已有的技能。
tables-wrong-status = “{ $column }”必须是游戏中已有的状态。
tables-wrong-formula = “{ $column }”中的脚本有错误。
tables-wrong-date = Excel 把这个单元格变成了日期，请重新输入。
tables-wrong-error = 这个单元格的公式计算出错。
tables-wrong-uncalculated = 这个公式没有结果。请用 Excel 打开工作簿并保存。

## 未能完成的修改

tables-refused-format = 这种格式的工作簿在这里只读。如需编辑，请另存为 .xlsx。
tables-refused-encoding = 无法用文件现有的编码写入。请先把文件另存为“CSV UTF-8”。
tables-refused-separator = 未作修改：这会使文件按另一种分隔符读取。
tables-refused-formula = 未作修改：{ $cell } 是公式，请在 Excel 中修改。
tables-refused-stale-result = 未作修改：游戏会读取 { $cell } 的公式，而它可能依赖这个单元格。请在 Excel 中修改，以便重新计算。
tables-refused-covered = 未作修改：{ $cell } 被合并单元格或多行单元格覆盖。
tables-refused-table-heading = 未作修改：{ $cell } 是 Excel 表的列名，请在 Excel 中重命名。
tables-refused-outside = 未作修改：超出了工作表的最大行数或列数。
tables-refused-too-long = 未作修改：{ $cell } 的文本超过 32,767 个字符。
tables-refused-control-character = 未作修改：{ $cell } 的文本含有控制字符。
