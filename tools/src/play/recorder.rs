//! The GIF and the WAV file of a run. Each takes its name only once it is whole.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hound::{SampleFormat, WavSpec, WavWriter};
use tempfile::{NamedTempFile, TempPath};

use super::gif::Gif;
use crate::emulator::{Emulator, SAMPLE_RATE};
use crate::files;

type Out = BufWriter<std::fs::File>;

pub struct Recorder {
    gif: Option<(Gif<Out>, Draft)>,
    wav: Option<(WavWriter<Out>, Draft)>,
}

struct Draft {
    file: TempPath,
    path: PathBuf,
}

impl Draft {
    fn start<T>(path: &Path, writer: impl FnOnce(Out) -> Result<T>) -> Result<(T, Self)> {
        let (out, file) = NamedTempFile::into_parts(files::draft_beside(path)?);
        let draft = Self { file, path: path.to_owned() };
        Ok((writer(BufWriter::new(out)).with_context(|| draft.failure())?, draft))
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    fn finish(self, written: Result<()>) -> Result<()> {
        written.with_context(|| self.failure())?;
        files::replace_if_changed(&self.file, &self.path).map(drop)
    }
}

impl Recorder {
    pub fn new(args: &super::Args) -> Result<Self> {
        let spec = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let gif = |path| Draft::start(path, |out| Gif::new(out, args.scale.into(), args.every));
        let wav = |path| Draft::start(path, |out| Ok(WavWriter::new(out, spec)?));
        Ok(Self {
            gif: args.gif.as_deref().map(gif).transpose()?,
            wav: args.wav.as_deref().map(wav).transpose()?,
        })
    }

    /// Records the frame that has just run.
    pub fn add(&mut self, console: &Emulator) -> Result<()> {
        if let Some((gif, draft)) = &mut self.gif {
            gif.add(|| console.picture(), console.audio().len())
                .with_context(|| draft.failure())?;
        }
        if let Some((wav, draft)) = &mut self.wav {
            let mut samples = console.audio().as_flattened().iter();
            samples.try_for_each(|it| wav.write_sample(*it)).with_context(|| draft.failure())?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        if let Some((gif, draft)) = self.gif {
            draft.finish(gif.finish().and_then(|out| Ok(out.into_inner().map(drop)?)))?;
        }
        if let Some((wav, draft)) = self.wav {
            draft.finish(wav.finalize().map_err(Into::into))?;
        }
        Ok(())
    }
}
