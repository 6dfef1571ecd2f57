//! Reading a text file a line at a time, and saying which line is wrong.

use std::fmt;
use std::ops::RangeInclusive;

#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.line, self.cause)
    }
}

/// A line that is neither blank nor a comment, trimmed.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// The first line, which must be `bestiary KIND 1`, and those after it. `#` is a wall on a map,
/// so comments begin with `//`.
pub fn lines<'a>(
    text: &'a str,
    kind: &str,
) -> Result<(Line<'a>, impl Iterator<Item = Line<'a>> + use<'a>), Fault> {
    let line = |(number, text): (usize, &'a str)| Line {
        number,
        text: text.split("//").next().unwrap_or("").trim(),
    };
    let mut lines = (1..).zip(text.lines()).map(line).filter(|line| !line.text.is_empty());
    let first = lines.next().unwrap_or(Line { number: 1, text: "" });
    match &first.words()[..] {
        [game, found, version] if game == "bestiary" && found == kind => match version.as_str() {
            "1" => Ok((first, lines)),
            _ => {
                first.fail(format!("this is version {version} of the format, and only 1 is known"))
            }
        },
        _ => first.fail(format!("the first line must be `bestiary {kind} 1`")),
    }
}

impl<'a> Line<'a> {
    pub fn fail<T>(&self, cause: impl Into<String>) -> Result<T, Fault> {
        Err(Fault { line: self.number, cause: cause.into() })
    }

    /// Its words, in lower case. Commas part them as spaces do.
    pub fn words(&self) -> Vec<String> {
        let words = self.text.split(|letter: char| letter.is_whitespace() || letter == ',');
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    }

    /// What follows the first word, as it was written.
    pub fn rest(&self) -> &'a str {
        self.text.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start())
    }

    pub fn number(&self, word: &str, what: &str, range: RangeInclusive<i32>) -> Result<i32, Fault> {
        match word.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => self.fail(format!(
                "{what} must be a whole number from {} to {}, not `{word}`",
                range.start(),
                range.end()
            )),
        }
    }

    /// The one of `names` that a word is, or is the plural of.
    pub fn one_of(
        &self,
        word: &str,
        what: &str,
        names: &[&'static str],
    ) -> Result<&'static str, Fault> {
        let fits = |name: &&str| {
            let name = name.to_lowercase();
            [name.clone(), format!("{name}s"), format!("{name}es"), name.replace("ly", "lies")]
                .iter()
                .any(|form| form == word)
        };
        let list = || names.join(", ").to_lowercase();
        names.iter().copied().find(fits).map_or_else(
            || self.fail(format!("`{word}` is not a {what}: there are {}", list())),
            Ok,
        )
    }
}
