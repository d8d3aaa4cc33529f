ask-questions = 问题
ask-options = 更多选项

form-sim = 胜率模拟
    .question = 谁会赢，胜率多少？
    .about = 模拟大量战斗，并统计每个单位的表现。
form-run = 单场战斗
    .question = 一场战斗怎么打？
    .about = 观看回放，每个数字都能查看算法。
form-sweep = 参数扫描
    .question = 一个数值影响有多大？
    .about = 逐个尝试范围内的取值。
form-tune = 调参
    .question = 数值取多少才平衡？
    .about = 找出达到目标胜率的取值。
form-compare = 版本对比
    .question = 一处改动会带来什么？
    .about = 用相同的掷骰模拟改动前后。
form-teams = 阵容搜索
    .question = 哪个阵容最强？
    .about = 搜索一个阵营的各种阵容。
form-meta = 环境分析
    .question = 玩家最终会用什么阵容？
    .about = 找出不被任何阵容克制的组合。
form-odds = 精确概率
    .question = 精确的概率是多少？
    .about = 穷举每一次掷骰，适合小规模战斗。
form-solve = 最优方案
    .question = 最优的打法是什么？
    .about = 求出方案，并证明没有更好的。
form-versus = 双方博弈
    .question = 双方都不失误，谁会赢？
    .about = 双方都用最优打法，适合小规模战斗。
form-report = 已存问题
    .question = 游戏自带的问题
    .about = 即游戏文件中 [questions] 下的问题。

field-think = 出招方式
field-fights = 场数
field-seed = 种子
    .another = 换一个种子
field-time = 时间上限
field-draw = 给英雄排名
    .nobody = 不排名
field-only = 问题
    .all = 全部 { $count } 个，合成一份报告
field-side = 阵营
field-play = 出招方式
    .tactics = 游戏的战术
    .best = 最优打法
field-exact = 用分数表示
field-aim = 获胜目标
    .rounds = 回合最少
    .minimize = { $measure } 最小
    .maximize = { $measure } 最大
field-luck = 掷骰
    .seed = 已知，由种子决定
    .best = 运气最好
    .worst = 运气最差
field-worth = 显示每个技能的价值
field-count = 统计最优方案的数量
field-vary = 改动
    .cell = 表格的单元格…
field-cell = 单元格
field-from = 从
field-to = 到
field-step = 步长
field-second = 同时改动
    .nothing = 无
field-method = 评估方式
    .sim = 模拟
    .odds = 精确概率
    .solve = 最优方案
field-winner = 使阵营
field-target = 胜率（%）
field-becomes = 改为
field-pick = 阵容
field-rival = 对手
field-top = 列出个数
field-size = 阵容人数
field-include = 必须包含
field-where = 条件
field-against = 只找克制它的阵容

think-tactics = 游戏的战术
think-ahead = { $count ->
        [10] 初级
        [100] 中级
       *[other] 高级
    }搜索 AI（{ $count }）
time-limit = { $seconds ->
        [0] 不限
        [120] 2 分钟
        [600] 10 分钟
       *[other] { $seconds } 秒
    }

lack-questions = 这个游戏没有已存问题
    .about =
        在“规则”里添加 [questions]，每个问题写一行，例如：
        "谁会赢？" = "sim -n 5000"
lack-two-sides = 这个问题需要恰好两个阵营
    .about = 可以试试“精确概率”或“最优方案”，它们只替一个阵营出招。
lack-cell = 请填写要改动的单元格
    .about = 依次写出表格、行和列，用点号隔开，例如 monsters.dragon.hp。行用它的键或行号表示。
lack-value = 请填写新的取值
    .about = 当前的游戏将与采用该取值的版本对比。
lack-lineup = 这个游戏没有可选的阵容
    .about = 阵营的单位需要来自一个参数，例如英雄列表。示例库里的“卡牌养成”就是这样。
lack-lineups = 这个问题需要两个阵容
    .about = 每个阵营的单位都需要来自各自的参数，且候选池相同。示例库里的“卡牌养成”就是这样。

## Params

params-title = 参数
params-moved = 已调整 { $count } 项
params-show = 展开
params-hide = 收起
params-empty = 这个游戏没有可以调整的单个数值。在规则的 [params] 下添加后，就会显示在这里。
params-tables = 更多数值在“表格”里
params-reset = 重置
params-restore = 恢复为 { $value }
params-write = 写入文件
    .about = 把这些取值写成游戏文件里的默认值
params-written = 已把 { $count } 个取值写入 { $file }。
params-write-failed = 无法写入取值：{ $why }
params-none = 无
params-item = { $name } 的第 { $place } 位
params-add = 添加…
    .about = 添加到 { $name }
params-remove = 移除 { $item }

number-needed = 请输入数字。
number-whole = 请输入整数。
number-least = 最小为 { $min }。
number-most = 最大为 { $max }。
number-above = 必须大于 { $above }。
