studio-name = Turnwright Studio
studio-home = Gallery
studio-sections = Sections
studio-loading = Opening…
studio-close = Close
studio-dismiss = Dismiss
studio-back = Back
studio-undo = Undo
studio-retry = Try again
studio-others = { $count } others
studio-light = Light theme
studio-dark = Dark theme
studio-no-engine = The engine could not start. Use a recent Chrome, Edge, Firefox or Safari, with WebAssembly allowed. ({ $why })

tab-ask = Ask
tab-play = Play
tab-rules = Rules
tab-tables = Tables

## Keeping work

work-status =
    .pristine = { $file }
    .storing = Kept in this browser
    .stored = Kept in this browser
    .failed = Not kept
    .watching = Following the files on disk
    .unsaved = Not yet saved to disk
work-save = Save
    .about = Save the game’s files to their folder (Ctrl+S)
work-download = Download
    .about = Download the game’s files as a zip
work-share = Share
    .about = Save one page that holds the studio, this game and this question
work-shared = Saved { $file }. It opens on this answer, with nothing to install. Whoever gets it can read all of { $files }.
work-share-failed = The page could not be made: { $why }
work-downloaded = Downloaded { $file }. { $moved ->
        [0] {""}
       *[other] The params that you moved are not in it until you press “Write to file”.
    }
work-not-stored = This browser is not keeping your work, so it will be gone when the page closes. Download it or save it to a folder.
work-forked = This game was also changed in another tab. Both versions are kept: this one is now a copy of its own, under Recent work.
work-missing = That work is not in this browser.

disk-saved = { $count ->
        [0] The files on disk are up to date.
        [one] Saved 1 file.
       *[other] Saved { $count } files.
    } { $moved ->
        [0] {""}
       *[other] The params that you moved are not saved until you press “Write to file”.
    }
disk-reloaded = { $file } changed on disk, and has been read again.
disk-missing = The studio can no longer find { $files } on disk, and is using its own copy. “Save” writes that again.
disk-conflict = { $file } has changed both here and on disk. Which version do you want?
disk-take = Use the disk’s
disk-keep = Keep mine
disk-not-saved = Nothing was saved, because a file has changed on disk. Choose which version to keep, then save again.
disk-occupied = Nothing was saved, because { $folder } already has a different { $file }. Choose another folder.
disk-forbidden = Nothing was saved, because the browser was not allowed to write. You can download the files instead.
disk-failed = Saving did not finish. If a file is open in Excel, close it and save again. ({ $why })
disk-permission = The browser needs your permission to follow this game’s files on disk again.
disk-copied = The studio now follows the copy of { $files } in { $folder }. Open that one in Excel from now on.
disk-reconnect = Allow

## Opening files

open-title = Drop your own game here
    .about = An Excel workbook, a game’s folder or zip, an RPG Maker project, or a fight’s log.
open-files = Choose files
open-folder = Choose a folder
open-drop-now = Drop to open
open-workbook = Start from a workbook
open-which = Which game?
    .about = There is more than one game file here.
open-unknown = There is nothing to open in “{ $name }”. The studio opens a workbook (.xlsx, .xls, .ods or .csv), a game file (.toml) with its tables, a folder or zip of those, an RPG Maker MV or MZ project, or one log (.jsonl).
open-too-large = { $file } is too large. The studio opens up to { $most } MB, and the turnwright command opens more.
open-too-large-in-all = These files come to more than { $most } MB. Put the game and its tables in a folder of their own.
open-too-many = This folder has more than { $most } files. Choose the one that holds only the game.
open-failed = That could not be opened: { $why }
open-tables-added = The game now has your { $files }.

import-title = Imported from RPG Maker
import-summary = { $count ->
        [0] Nothing that affects a battle was left out.
        [one] 1 thing was left out, so battles that use it will differ from your project’s.
       *[other] { $count } things were left out, so battles that use them will differ from your project’s.
    } The project itself is not changed.
import-left-out = Left out of the import: { $count }
import-more = The other { $count } are in imported/left-out.txt.
import-notes = Notes
import-continue = Continue
import-kind =
    .broken_formula = Broken formula
    .formula = Formula
    .plugin = Plugin
    .note_tag = Note tag
    .script = Script
    .event_command = Event command
    .entry = Unknown reference

log-checking = Checking…
log-genuine = This log follows from its rules and its dice.
log-rejected = This log does not verify.
