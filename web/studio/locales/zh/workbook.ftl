workbook-steps = 步骤
workbook-step-template = 模板
workbook-step-lineups = 出战阵容
workbook-cancel = 取消
workbook-back = 上一步
workbook-next = 下一步
workbook-finish = 打开游戏
workbook-untouched = 你的工作簿保持原样。
workbook-not-kept = 此浏览器没有保存你的选择，刷新页面后会丢失。（{ $why }）
workbook-edited = 游戏将使用你在这里改过单元格的工作簿。

## 选择模板

workbook-template-heading = 哪种战斗最接近你的游戏？
workbook-template-lead = 模板提供规则，你的工作簿提供数值。规则以后还可以修改。
workbook-suggested = 最匹配
workbook-found = ✓ { $sheet }
workbook-not-found = 未识别
workbook-optional = 可选
workbook-sample-offer = 想看看这个模板需要什么样的表？
workbook-no-sheets = 没有找到有内容的工作表。
workbook-use-sample = 使用示例
workbook-download-sample = 下载示例工作簿
workbook-sample-name = 示例

## 对应表格

workbook-table-heading = { $table }：对应你的列
workbook-table-lead = 以下是根据列名做出的推测。不对的请修改，预览会随之更新。
workbook-sheet = 工作表
workbook-no-sheet = 我没有这张表
workbook-no-sheet-note = 游戏将不使用这张表。
workbook-encoding = 编码
workbook-header-row = 表头行
workbook-columns = 列
workbook-choose = 请选择一列…
workbook-none = 无
workbook-default = 无，默认为 { $value }
workbook-scale = 100% 写作
workbook-scale-one = 1 或 100%
workbook-basis-same = 推测
workbook-basis-similar = 请核对
workbook-basis-missing = 必选
workbook-your-sheet = 你的工作表
workbook-as-read = 读取结果
workbook-as-read-note = 这就是游戏得到的全部数据，空单元格已填入默认值。
workbook-rows-read = 已读取 { $count } 行。
workbook-rows-shared = { workbook-rows-read }“{ $table }”也使用这张工作表，谁属于哪个阵营将在最后一步确定。
workbook-no-rows = 表头下方没有数据。
workbook-incomplete = 请为标有“必选”的每一项选择一列，或者换一张工作表或表头行。
workbook-sideways = 这张工作表的列名是竖着排的，需要改成横排。请在 Excel 中复制表格，再用“选择性粘贴 › 转置”。
workbook-wrong-cells = 有 { $count } 个单元格无法读取。可以在这里修正、忽略所在的行，或改选其他列。
workbook-left-out = 未读取：{ $rows } 行、{ $columns } 列
workbook-left-out-row = 第 { $at } 行（{ $text }）：{ $why }
workbook-left-out-column = { $at } 列（{ $text }）：{ $why }

## 阵容

workbook-lineups-heading = 谁出战？
workbook-lineups-lead = 这是游戏的初始阵容，之后可以随意更换。
workbook-add = 添加…
workbook-remove = 移除{ $name }
workbook-by-order = 按工作表中的顺序选取。
workbook-by-group = 按“{ $heading }”列区分。
workbook-empty-lineup = 每个阵营至少需要一个单位。
workbook-table-amiss = “{ $table }”还无法读取。
workbook-show-table = 查看
workbook-first-answer = 初步结果
workbook-first-answer-note = 这是按模板规则算出的。伤害公式是游戏文件中的一行，可以修改。
workbook-working = 正在战斗…
workbook-game-file = 游戏文件 { $file }

## 游戏文件中的文字

workbook-file-book = 工作簿
workbook-file-params = 每个参数在工作台中是一个输入框或滑块，在命令行中用 --set 设置。
workbook-file-tables = `headers` 是每一列在你的工作表中的列名。没有列名的列取默认值。
