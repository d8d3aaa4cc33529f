editor-label = The text of { $file }
editor-files = Game files
editor-built-in = built in
editor-built-in-notice = This file is built in, so it can't be changed. A key in your own file replaces the one here.
editor-encoding = This file is in { $encoding }. If its text looks right, convert it so that you can edit it.
editor-convert = Convert to UTF-8
editor-unreadable = This file can't be read as text. Save it as UTF-8 in another editor.
editor-undo = Undo
editor-redo = Redo
editor-search = Find and replace
editor-checking = Checking…
editor-failed = The check failed: { $why }
editor-sound = No mistakes
editor-mistakes =
    { $count ->
        [one] 1 mistake
       *[other] { $count } mistakes
    }
editor-warnings =
    { $count ->
        [one] 1 warning
       *[other] { $count } warnings
    }
editor-next = Go to the next mistake (F8)
editor-keys = Ctrl+Space completes · F1 explains
editor-place = Line { $line }, column { $column }
editor-kind =
    .key = key
    .setting = setting
    .built_in = built in
    .keyword = keyword
    .function = function
    .local = local
    .param = param
    .table = table
    .stat = stat
    .var = var
    .measure = measure
    .field = field
    .side = side
    .skill = skill
    .status = status
    .clock = clock
    .tactics = tactics
    .name = name
# CodeMirror puts a number in place of a bare $.
editor-phrase =
    .completions = Completions
    .control-character = Control character
    .selection-deleted = Selection deleted
    .go-to-line = Go to line
    .go = Go
    .find = Find
    .replace-with = Replace with
    .next = Next
    .previous = Previous
    .all = Select all
    .match-case = Match case
    .regexp = Regular expression
    .by-word = Whole words
    .replace = Replace
    .replace-all = Replace all
    .close = Close
    .current-match = Current match
    .on-line = on line
    .replaced-matches = Replaced $ matches
    .replaced-on-line = Replaced a match on line $
