//! Solves Moving AI pathfinding problems with the library's flow field.

mod map;
mod scenario;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bestiary_assets::text;
use bestiary_brains::flow::{Flow, FlowNode, Params};
use bestiary_brains::grid::{Grid, GridNode};

pub use scenario::Problem;

/// A map as the library holds it, with cells one pixel wide.
pub type Map = Grid<Vec<GridNode>>;

/// Each holds a flow field, which is 16 MB on the largest map.
const MAX_THREADS: usize = 8;

/// Prints the length of the library's path for each Moving AI problem
///
/// One length a line, or `none` where there is no way; a summary goes to standard error. Moves are
/// 8-way, a diagonal is √2 long, and none cuts a corner. A map may be up to 1024 cells a side, and
/// a file up to 32 MB.
#[derive(clap::Args)]
#[command(after_help = "Example:
  bestiary-tools paths room-32-32-4.map room-32-32-4-even-1.scen > lengths.txt")]
pub struct Args {
    /// The map, a .map file
    map: PathBuf,
    /// The problems, a .scen file
    scen: PathBuf,
}

/// Runs the `paths` command.
pub fn run(args: Args) -> Result<()> {
    let (map, problems) = read(&args.map, &args.scen)?;
    let lengths = solve(&map, &problems);
    match print(&lengths) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
        outcome => outcome.context("writing the lengths")?,
    }
    eprintln!("{}", summary(&problems, &lengths));
    Ok(())
}

/// Reads a map and its problems.
pub fn read(map: &Path, scenario: &Path) -> Result<(Map, Vec<Problem>)> {
    let grid = map::parse(&text::read(map)?).with_context(|| map.display().to_string())?;
    let problems = scenario::parse(&text::read(scenario)?, grid.layout())
        .with_context(|| scenario.display().to_string())?;
    Ok((grid, problems))
}

/// The length of each problem's path, found on every core, with progress on long work.
pub fn solve(map: &Map, problems: &[Problem]) -> Vec<Option<f64>> {
    let mut lengths = vec![None; problems.len()];
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let taken = AtomicUsize::new(0);
    let (sender, solved) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let next =
                || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&n| n < problems.len());
            scope.spawn(move || {
                let mut flow = Flow::with_storage(vec![FlowNode::EMPTY; map.layout().area()]);
                std::iter::from_fn(next).try_for_each(|index| {
                    sender.send((index, length(&mut flow, map, &problems[index])))
                })
            });
        }
        let mut reported = Instant::now();
        for (done, (index, length)) in solved.into_iter().enumerate() {
            lengths[index] = length;
            if reported.elapsed() > Duration::from_secs(3) {
                eprintln!("{done} of {} problems", problems.len());
                reported = Instant::now();
            }
        }
    });
    lengths
}

fn length(flow: &mut Flow<Vec<FlowNode>>, map: &Map, problem: &Problem) -> Option<f64> {
    let mut steps = [0u32; 2];
    for way in flow.route(&Params::default(), map, problem.start, problem.goal)? {
        steps[usize::from(way.is_diagonal())] += 1;
    }
    Some(f64::from(steps[0]) + f64::from(steps[1]) * std::f64::consts::SQRT_2)
}

fn print(lengths: &[Option<f64>]) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for length in lengths {
        match length {
            Some(length) => writeln!(output, "{length:.8}")?,
            None => writeln!(output, "none")?,
        }
    }
    output.flush()
}

fn summary(problems: &[Problem], lengths: &[Option<f64>]) -> String {
    let solved =
        || problems.iter().zip(lengths).filter_map(|(problem, length)| Some((problem, (*length)?)));
    let differing: Vec<_> =
        solved().filter(|(problem, length)| !problem.agrees_with(*length)).collect();
    let mut summary = format!(
        "{} problem{}: {} at the published length, {} at another, {} with no way",
        problems.len(),
        if problems.len() == 1 { "" } else { "s" },
        solved().count() - differing.len(),
        differing.len(),
        problems.len() - solved().count(),
    );
    if let Some((Problem { line, published, .. }, length)) = differing.first() {
        summary += &format!("\nThe first to differ is line {line}: {length:.8}, not {published}");
    }
    summary
}

/// The lines that are not blank, trimmed, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The start of some text, to show in a message.
fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("`{start}{}`", if start.len() < text.len() { "..." } else { "" })
}
