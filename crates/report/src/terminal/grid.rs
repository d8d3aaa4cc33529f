//! Columns that line up in any script.

use super::Text;

/// Rows of cells, with no borders.
#[derive(Default)]
pub struct Grid {
    rows: Vec<Vec<Text>>,
    right: Vec<usize>,
}

impl Grid {
    /// A grid with a row of headings. [`Grid::default`] has none.
    pub fn new<T: Into<Text>>(headings: impl IntoIterator<Item = T>) -> Grid {
        let mut grid = Grid::default();
        grid.row(headings.into_iter().map(|heading| heading.into().dim()));
        grid
    }

    /// Aligns these columns to the right, as suits figures.
    pub fn right(mut self, columns: impl IntoIterator<Item = usize>) -> Grid {
        self.right.extend(columns);
        self
    }

    pub fn row<T: Into<Text>>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }

    /// Each row as a line.
    pub fn lines(&self) -> impl Iterator<Item = Text> {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let widest = |column| self.rows.iter().filter_map(|row| row.get(column)).map(Text::width).max().unwrap_or(0);
        let widths: Vec<usize> = (0..columns).map(widest).collect();
        self.rows.iter().map(move |row| {
            // Spaces are owed until a cell follows them, so that no line ends in any.
            let (mut line, mut owed) = (Text::default(), 0);
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let spare = width - cell.width();
                let before = if self.right.contains(&column) { spare } else { 0 };
                owed += before;
                if cell.width() > 0 {
                    line = line + " ".repeat(std::mem::take(&mut owed)) + cell.clone();
                }
                owed += spare - before + 2;
            }
            line
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_with_wide_letters_and_spelt_out_escapes() {
        let mut grid = Grid::default().right([1]);
        grid.row(["搏命一击", "5", ""]);
        grid.row(["a\x1b[2J", "100", "x"]);
        let lines: Vec<String> = grid.lines().map(|line| line.to_string()).collect();
        assert_eq!(lines, ["搏命一击      5", "a\\u{1b}[2J  100  x"]);
    }
}
