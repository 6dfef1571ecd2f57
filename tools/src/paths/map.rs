//! A `.map` file: `type octile`, `height`, `width` and `map`, then a row of cells a line.

use anyhow::{Context, Result, bail, ensure};
use bestiary_brains::grid::{Cell, Grid, GridNode, Layout, Tile};

use super::{Map, lines, quoted};

pub fn parse(text: &str) -> Result<Map> {
    let mut lines = lines(text);
    let (layout, mut last_line) = header(&mut lines)?;
    let mut map = Grid::with_storage(layout, vec![GridNode::EMPTY; layout.area()]);
    let height = layout.rows();
    for y in 0..height {
        let Some((number, line)) = lines.next() else {
            bail!("line {last_line}: the file ends after {y} rows, but the height is {height}");
        };
        row(&mut map, y, line).with_context(|| format!("line {number}"))?;
        last_line = number;
    }
    if let Some((number, _)) = lines.next() {
        bail!("line {number}: there are more rows than the height, {height}");
    }
    Ok(map)
}

/// The map's size, and the number of the header's last line.
fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<(Layout, usize)> {
    let (mut width, mut height, mut last_line) = (None, None, 0);
    for (number, line) in lines {
        let lower_case = line.to_lowercase();
        let (size, value) = match lower_case.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["type", "octile"] => (None, ""),
            ["type", other] => bail!("line {number}: the type is {}, not `octile`", quoted(other)),
            ["width", value] => (Some((&mut width, "width")), value),
            ["height", value] => (Some((&mut height, "height")), value),
            ["map"] => {
                let missing = |name| format!("line {number}: there is no `{name}` before `map`");
                let width = width.with_context(|| missing("width"))?;
                let height = height.with_context(|| missing("height"))?;
                return Ok((Layout::new(width, height), number));
            }
            ["version", ..] => bail!("line {number}: this is a scenario; name the map first"),
            _ => bail!(
                "line {number}: expected `type octile`, `height N`, `width N` or `map`, not {}",
                quoted(line)
            ),
        };
        if let Some((size, name)) = size {
            ensure!(size.is_none(), "line {number}: the {name} is given twice");
            *size = value.parse().ok().filter(|side| (1..=Layout::MAX_SIDE).contains(side));
            ensure!(
                size.is_some(),
                "line {number}: the {name} must be a whole number from 1 to {}, not {}",
                Layout::MAX_SIDE,
                quoted(value)
            );
        }
        last_line = number;
    }
    ensure!(last_line > 0, "the file is empty");
    bail!("line {last_line}: the file ends before the line `map`")
}

fn row(map: &mut Map, y: i32, line: &str) -> Result<()> {
    for (x, letter) in (0..).zip(line.chars()) {
        match letter.to_ascii_uppercase() {
            '.' | 'G' | 'S' => {}
            '@' | 'O' | 'T' | 'W' => map.set(Cell::new(x, y), Tile::Wall),
            _ => bail!("cell {} is {letter:?}, neither open (. G S) nor a wall (@ O T W)", x + 1),
        }
    }
    let (cells, width) = (line.len(), map.layout().columns());
    ensure!(cells == width as usize, "the row has {cells} cells, but the width is {width}");
    Ok(())
}
