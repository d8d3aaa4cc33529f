workbook-steps = Steps
workbook-step-template = Template
workbook-step-lineups = Who fights
workbook-cancel = Cancel
workbook-back = Back
workbook-next = Next
workbook-finish = Open the game
workbook-untouched = Your workbook stays as it is.
workbook-not-kept = This browser is not keeping your choices, so a reload will lose them. ({ $why })
workbook-edited = The game will use the workbook with the cells that you have changed here.

## Choosing a template

workbook-template-heading = Which kind of fight is closest to your game?
workbook-template-lead = A template gives the rules, and your workbook gives the numbers. You can change the rules later.
workbook-suggested = Best fit
workbook-found = ✓ { $sheet }
workbook-not-found = not recognised
workbook-optional = optional
workbook-sample-offer = Want to see what this template expects?
workbook-no-sheets = There is no sheet with anything in it to start from.
workbook-use-sample = Use the sample
workbook-download-sample = Download a sample workbook
workbook-sample-name = sample

## Matching a table

workbook-table-heading = { $table }: match your columns
workbook-table-lead = These are guesses from your headings. Change any that are wrong, and the preview follows.
workbook-sheet = Sheet
workbook-no-sheet = I have none
workbook-no-sheet-note = The game does without this table.
workbook-encoding = Encoding
workbook-header-row = Header row
workbook-columns = Columns
workbook-choose = Choose a column…
workbook-none = None
workbook-default = None: use { $value }
workbook-scale = 100% is written
workbook-scale-one = 1 or 100%
workbook-basis-same = guess
workbook-basis-similar = check
workbook-basis-missing = needed
workbook-your-sheet = Your sheet
workbook-as-read = As it was read
workbook-as-read-note = This is all that the game gets, with defaults in place of empty cells.
workbook-rows-read = { $count ->
        [one] 1 row was read.
       *[other] { $count } rows were read.
    }
workbook-rows-shared = { workbook-rows-read } “{ $table }” has the same sheet, so the last step says who is on which side.
workbook-no-rows = There are no rows below the header.
workbook-incomplete = Choose a column for each that is marked “needed”, or choose another sheet or header row.
workbook-sideways = This sheet's headings run down the side, and they need to run across the top. In Excel, copy the table and use Paste Special › Transpose.
workbook-wrong-cells = { $count ->
        [one] 1 cell can't be read. Mend it here, leave out its row, or choose another column.
       *[other] { $count } cells can't be read. Mend them here, leave out their rows, or choose other columns.
    }
workbook-left-out = Left out: { $rows ->
        [one] 1 row
       *[other] { $rows } rows
    } and { $columns ->
        [one] 1 column
       *[other] { $columns } columns
    }
workbook-left-out-row = Row { $at } ({ $text }): { $why }
workbook-left-out-column = Column { $at } ({ $text }): { $why }

## Line-ups

workbook-lineups-heading = Who fights?
workbook-lineups-lead = This is where the game starts. You can try any other line-up afterwards.
workbook-add = Add…
workbook-remove = Remove { $name }
workbook-by-order = Taken in the order of the sheet.
workbook-by-group = Told apart by the column “{ $heading }”.
workbook-empty-lineup = Each side needs at least one unit.
workbook-table-amiss = “{ $table }” can't be read yet.
workbook-show-table = Show it
workbook-first-answer = A first answer
workbook-first-answer-note = This is under the template's rules. Its damage formula is one line of the game file, which you can change.
workbook-working = Fighting…
workbook-game-file = The game file, { $file }

## In the game file

workbook-file-book = The workbook
workbook-file-params = Each param is a field or a slider in the studio, and a --set for the command.
workbook-file-tables = `headers` is each column's heading in your sheet. A column with none takes its default.
