//! A `.scen` file: a version line, then a problem a line.

use anyhow::{Context, Result, bail, ensure};
use bestiary_brains::grid::{Cell, Layout};

use super::{lines, quoted};

/// One line of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Problem {
    /// Its number in the file.
    pub line: usize,
    /// Where the path begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The length of the shortest path, as the file gives it.
    pub published: f64,
    /// How far rounding may have moved that: the sets give from two to eight decimals.
    rounding: f64,
}

impl Problem {
    /// Whether a length is the published one, as far as its digits tell.
    pub fn agrees_with(&self, length: f64) -> bool {
        // Some sets were summed from a √2 of only ten digits.
        (length - self.published).abs() <= self.rounding + length * 1e-8
    }
}

pub fn parse(text: &str, layout: &Layout) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    let mut map_name = None;
    ensure!(lines(text).next().is_some(), "the file is empty");
    for (number, line) in lines(text) {
        let mut read_line = || {
            let words: Vec<_> = line.split_whitespace().collect();
            // Files joined end to end have a version line each.
            if words[0].eq_ignore_ascii_case("version") {
                let is_known = matches!(words[1..], [version] if version.parse() == Ok(1.0));
                ensure!(is_known, "only `version 1` is known, not {}", quoted(line));
                return Ok(());
            }
            ensure!(!words[0].eq_ignore_ascii_case("type"), "this is a map, not a scenario");
            let (name, problem) = problem(number, &words, layout)?;
            let first = map_name.get_or_insert_with(|| name.clone());
            ensure!(
                *first == name,
                "this problem is for {}, but the first is for {}; give each map a file of its own",
                quoted(&name),
                quoted(first)
            );
            problems.push(problem);
            Ok(())
        };
        read_line().with_context(|| format!("line {number}"))?;
    }
    Ok(problems)
}

/// The problem, and its map's file name without folders or capitals. The name may hold spaces.
fn problem(line: usize, words: &[&str], layout: &Layout) -> Result<(String, Problem)> {
    let [bucket, name @ .., last_word, width, height, x0, y0, x1, y1, length] = words else {
        bail!(
            "expected 9 fields between tabs or spaces (bucket, map, width, height, start x, \
             start y, goal x, goal y, length), but there are {}",
            words.len()
        );
    };
    let whole = |word: &str, what: &str| {
        word.parse::<i32>()
            .ok()
            .with_context(|| format!("the {what} is {}, not a whole number", quoted(word)))
    };
    whole(bucket, "bucket")?;
    let (width, height) = (whole(width, "width")?, whole(height, "height")?);
    let (columns, rows) = (layout.columns(), layout.rows());
    ensure!(
        (width, height) == (columns, rows),
        "the problem is for a map {width} wide and {height} high, but this one is {columns} by {rows}"
    );
    let cell = |x: &str, y: &str, what: &str| {
        let (x, y) = (whole(x, &format!("{what} x"))?, whole(y, &format!("{what} y"))?);
        let cell = Cell::new(x, y);
        ensure!(layout.index(cell).is_some(), "the {what} ({x}, {y}) is outside the map");
        Ok(cell)
    };
    let (start, goal) = (cell(x0, y0, "start")?, cell(x1, y1, "goal")?);
    // A spreadsheet may have left a decimal comma. Only the summary depends on this number.
    let digits = length.replace(',', ".");
    let published = digits
        .parse()
        .ok()
        .with_context(|| format!("the length is {}, not a number", quoted(length)))?;
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let rounding = 0.1f64.powi(decimals.clamp(2, 8) as i32);

    let name = [name, &[*last_word]].concat().join(" ").to_lowercase();
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    Ok((name, Problem { line, start, goal, published, rounding }))
}
