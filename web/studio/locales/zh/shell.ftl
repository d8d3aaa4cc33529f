studio-name = Turnwright 工作台
studio-home = 示例库
studio-sections = 分区
studio-loading = 正在打开…
studio-close = 关闭
studio-dismiss = 知道了
studio-back = 返回
studio-undo = 撤销
studio-retry = 重试
studio-others = 另外 { $count } 个文件
studio-light = 浅色主题
studio-dark = 深色主题
studio-no-engine = 引擎无法启动。请使用较新的 Chrome、Edge、Firefox 或 Safari，并允许 WebAssembly。（{ $why }）

tab-ask = 提问
tab-play = 试玩
tab-rules = 规则
tab-tables = 表格

## Keeping work

work-status =
    .pristine = { $file }
    .storing = 已保存在此浏览器中
    .stored = 已保存在此浏览器中
    .failed = 未能保存
    .watching = 正在跟随磁盘上的文件
    .unsaved = 尚未保存到磁盘
work-save = 保存
    .about = 把游戏文件保存到所在文件夹（Ctrl+S）
work-download = 下载
    .about = 把游戏文件下载为 zip
work-share = 分享
    .about = 保存为一个网页，内含工作台、这个游戏和这个问题
work-shared = 已保存 { $file }。对方打开就能看到这个结果，无需安装。拿到它的人能看到这些文件的全部内容：{ $files }。
work-share-failed = 无法生成网页：{ $why }
work-downloaded = 已下载 { $file }。{ $moved ->
        [0] {""}
       *[other] 你调整过的参数要点击“写入文件”后才会包含在内。
    }
work-not-stored = 此浏览器无法保存你的工作，关闭页面后就会丢失。请下载，或保存到文件夹。
work-forked = 这个游戏在另一个标签页里也被改动了。两个版本都已保留：当前版本另存为副本，见“最近的工作”。
work-missing = 此浏览器中没有这份工作。

disk-saved = { $count ->
        [0] 磁盘上的文件已是最新。
       *[other] 已保存 { $count } 个文件。
    }{ $moved ->
        [0] {""}
       *[other] 你调整过的参数要点击“写入文件”后才会保存。
    }
disk-reloaded = 磁盘上的 { $file } 有改动，已重新读取。
disk-missing = 磁盘上已找不到 { $files }，工作台正在使用自己的副本。按“保存”可重新写入。
disk-conflict = { $file } 在这里和磁盘上都有改动。要用哪个版本？
disk-take = 用磁盘上的
disk-keep = 保留我的
disk-not-saved = 磁盘上的文件有改动，因此没有保存。请先选择保留哪个版本，再保存。
disk-occupied = { $folder } 里已有内容不同的 { $file }，因此没有保存。请另选一个文件夹。
disk-forbidden = 浏览器没有获得写入权限，因此没有保存。你可以改为下载。
disk-failed = 保存未完成。如果文件正在 Excel 中打开，请关闭后再保存。（{ $why }）
disk-permission = 浏览器需要你的许可，才能继续跟随磁盘上的游戏文件。
disk-copied = 工作台现在跟踪的是 { $folder } 中 { $files } 的副本。今后请在 Excel 中打开这份副本。
disk-reconnect = 允许

## Opening files

open-title = 把你的游戏拖到这里
    .about = Excel 工作簿、游戏文件夹或 zip、RPG Maker 工程，或战斗日志。
open-files = 选择文件
open-folder = 选择文件夹
open-drop-now = 松开即可打开
open-workbook = 从工作簿开始
open-which = 打开哪个游戏？
    .about = 这里有不止一个游戏文件。
open-unknown = “{ $name }”里没有可以打开的内容。工作台能打开工作簿（.xlsx、.xls、.ods 或 .csv）、游戏文件（.toml）及其表格、包含它们的文件夹或 zip、RPG Maker MV 或 MZ 工程，或一份日志（.jsonl）。
open-too-large = { $file } 太大了。工作台最多打开 { $most } MB，更大的文件请用 turnwright 命令。
open-too-large-in-all = 这些文件合计超过 { $most } MB。请把游戏和它的表格单独放进一个文件夹。
open-too-many = 这个文件夹里的文件超过 { $most } 个。请选择只包含游戏的那个文件夹。
open-failed = 无法打开：{ $why }
open-tables-added = 已把 { $files } 放入这个游戏。

import-title = 已从 RPG Maker 导入
import-summary = { $count ->
        [0] 影响战斗的内容已全部导入。
       *[other] 有 { $count } 项内容未导入，用到它们的战斗会与原工程不同。
    }原工程不会被改动。
import-left-out = 未导入的内容：{ $count } 项
import-more = 其余 { $count } 项见 imported/left-out.txt。
import-notes = 提示
import-continue = 继续
import-kind =
    .broken_formula = 有误的公式
    .formula = 公式
    .plugin = 插件
    .note_tag = 备注标签
    .script = 脚本
    .event_command = 事件指令
    .entry = 未知的引用

log-checking = 正在校验…
log-genuine = 这份日志与它的规则和掷骰相符。
log-rejected = 这份日志未通过校验。
