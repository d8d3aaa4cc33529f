tables-loading = Reading the tables…
tables-none = This game has no tables. Its units and skills are written in its rules.
tables-has-mistakes = This can be shown once the game's mistakes are mended.
tables-sheets = Sheets
tables-notes = { $count ->
        [one] 1 note on how the tables were read
       *[other] { $count } notes on how the tables were read
    }
tables-add-row = Add a row
tables-leave-out-row = Leave out row
tables-read-row = Read row again
tables-undo = Undo
tables-redo = Redo
tables-dismiss = Dismiss
tables-wrong-cells = { $count ->
        [one] 1 wrong cell
       *[other] { $count } wrong cells
    } ›
tables-cell-date = a date
tables-cell-uncalculated = no result

## The line below the grid

tables-keys = Type to change a cell, or paste from Excel. A new row goes just below the table.
tables-read-as = The game reads this column as “{ $column }”.
tables-read-as-with-default = The game reads this column as “{ $column }”. An empty cell means { $value }.
tables-left-out = Left out: { $why }.
tables-not-used = The game reads nothing from this sheet.
tables-not-found = The table can't be read until the marked cell is mended.
tables-written-in = This table is written in { $file }, and can only be changed there.
tables-uncalculated = { $count ->
        [one] The formula in { $cell } may depend on this change, so its result was cleared. The game doesn't read it, and Excel will work it out again.
       *[other] { $count } formulas, such as { $cell }, may depend on this change, so their results were cleared. The game doesn't read them, and Excel will work them out again.
    }
tables-why-above-header = the row is above the header
tables-why-comment = the row is marked as a comment
tables-why-nothing-known = the row has nothing in the table's columns
tables-why-second-header = the row gives the columns' types or names
tables-why-marked-heading = the heading starts with #
tables-why-no-heading = the column has no heading
tables-why-unknown-column = the game doesn't use this column
tables-why-outside-chart = the column is no part of the chart

## A wrong cell

tables-wrong-layout = The table can't be read because of this cell. If its row is no data, such as a total, leave it out.
tables-wrong-empty = “{ $column }” needs a value here.
tables-wrong-number = “{ $column }” takes a number{ $limits }.
tables-wrong-whole = “{ $column }” takes a whole number{ $limits }.
tables-limits = { " " }({ $limits })
tables-wrong-flag = “{ $column }” takes yes or no.
tables-wrong-option = “{ $column }” takes one of: { $options }.
tables-wrong-reference = “{ $column }” must name a row of “{ $table }”.
tables-wrong-name = “{ $column }” can't take this value.
tables-wrong-skill = “{ $column }” must name a skill of the game.
tables-wrong-status = “{ $column }” must name a status of the game.
tables-wrong-formula = The script in “{ $column }” has a mistake.
tables-wrong-date = Excel has turned this cell into a date. Type its value again.
tables-wrong-error = This cell's formula failed.
tables-wrong-uncalculated = This formula has no result. Open the workbook in Excel, and save it.

## An edit that was not made

tables-refused-format = This kind of workbook is read-only here. To edit it, save it as .xlsx.
tables-refused-encoding = This can't be written in the file's encoding. Save the file as “CSV UTF-8” first.
tables-refused-separator = Nothing was changed: the file would have been read with another separator.
tables-refused-formula = Nothing was changed: { $cell } holds a formula. Change it in Excel.
tables-refused-stale-result = Nothing was changed: the game reads the formula in { $cell }, which may depend on this cell. Make this change in Excel, which can work it out again.
tables-refused-covered = Nothing was changed: { $cell } is covered by a merged cell, or by one of several lines.
tables-refused-table-heading = Nothing was changed: { $cell } heads a column of an Excel table. Rename it in Excel.
tables-refused-outside = Nothing was changed: this reaches beyond the last row or column of a sheet.
tables-refused-too-long = Nothing was changed: the text for { $cell } has more than 32,767 characters.
tables-refused-control-character = Nothing was changed: the text for { $cell } has a control character.
