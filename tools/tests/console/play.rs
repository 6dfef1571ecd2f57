use std::fs::{self, File};
use std::path::Path;

use bestiary_tools::emulator::Picture;

use crate::project::{disc, fails, succeeds, tool};

/// A GIF's length in hundredths of a second, and its last picture as a viewer shows it.
pub fn watch(path: &Path) -> (u32, Vec<[u8; 3]>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut gif = options.read_info(File::open(path).unwrap()).unwrap();
    let width = usize::from(gif.width());
    let (mut length, mut canvas) = (0, vec![[0; 3]; width * usize::from(gif.height())]);
    while let Some(frame) = gif.read_next_frame().unwrap() {
        length += u32::from(frame.delay);
        let [left, top, row] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] != 0) {
            canvas[(top + at / row) * width + left + at % row].copy_from_slice(&pixel[..3]);
        }
    }
    (length, canvas)
}

#[test]
fn a_script_leaves_its_pictures_its_sound_its_card_and_its_text() {
    let folder = tempfile::tempdir().unwrap();
    let out = |name: &str| folder.path().join(name);
    let script = "boot; wait 5; press circle; press select; shot shots/first.png
        record; hold square; wait 60; stop; wait 17; record; wait 61";
    let mut play = tool(folder.path(), &["play", "-e", script, "--scale", "2", "--tty"]);
    play.args(["--png", "last.png", "--gif", "a.gif", "--wav", "a.wav", "--card", "a.mcd"]);
    let printed = succeeds(play.arg(disc("us", "cue")));
    assert!(printed.ends_with("circle\n") && printed.matches("circle").count() == 1, "{printed}");

    let dot = |picture: &Picture| (0..640).find(|x| picture.pixel(*x, 200) == [248; 3]).unwrap();
    let [first, last] = ["shots/first.png", "last.png"].map(|it| Picture::load(out(it)).unwrap());
    assert_eq!(dot(&last) - dot(&first), 2 * (60 + 17 + 61));

    // 121 frames at 59.826 a second.
    let (length, canvas) = watch(&out("a.gif"));
    assert!((202..=203).contains(&length), "{length}");
    assert!(canvas == last.pixels());
    assert!(fs::metadata(out("a.gif")).unwrap().len() < 8_000, "only the dot is stored again");
    let wav = hound::WavReader::open(out("a.wav")).unwrap();
    assert!(wav.duration().abs_diff(89_194) < 50, "{}", wav.duration());
    assert!(wav.into_samples::<i16>().any(|sample| sample.unwrap() > 1000));
    assert_eq!(fs::read(out("a.mcd")).unwrap()[64 * 128], 0xAB);
}

#[test]
fn a_pal_gif_runs_at_the_consoles_speed() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = tool(folder.path(), &["play", "-e", "boot; wait 100", "--gif", "a.gif"]);
    succeeds(play.arg(disc("eu", "cue")));
    let (length, _) = watch(&folder.path().join("a.gif"));
    assert!((200..=202).contains(&length), "100 frames at 49.761 a second, not {length}");
}

#[test]
fn a_failed_run_leaves_the_old_recording_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.gif"), "old").unwrap();
    for (script, cause) in [("wait 9; shot a.gif/b.png", "b.png"), ("wait 1\njump", "-e: line 2")] {
        let mut play = tool(folder.path(), &["play", "-e", script, "--gif", "a.gif"]);
        fails(play.arg(disc("us", "cue")), &[cause]);
        assert_eq!(fs::read(folder.path().join("a.gif")).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
