### What surrounds any report: on a page, in a terminal or in a workbook.

document-made-with = Made with Turnwright { $version }
document-contents = Contents
document-partial = Partial.
document-again = Make this report again
document-copy = Copy
document-copied = Copied
document-selected = Selected
document-watch = Watch this fight
document-rows = { $rows } rows
document-rows-left-out = A table shows at most { $most } rows. The JSON answer has the other { $others }.
document-more-rows =
    … --full shows { $rows ->
        [one] 1 more row
       *[other] { $rows } more rows
    }
document-line-chart = A line chart against { $axis }. The table of every point has its figures.
document-bin = { $axis } { $values }: { $chances }
document-tail-not-drawn = { $axis } (the top { $share }, at most, is not drawn)
