//! `qleap diff`: two pictures, or two folders of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use qleap_machine::Mode;
use serde_json::{Value, json};

use crate::capture::{self, load};
use crate::report::{Failure, notice, say};
use crate::setup::ScreenMode;
use qleap_compare::{Filter, Flash, Hints, Options, Origin, Rect, compare, marked};
use qleap_host::writer::{Kind, Target, Writer};

#[derive(Args)]
pub struct DiffOptions {
    /// A PNG, BMP, JPEG, GIF or WebP picture, a 32 KB screen dump, or a folder of them
    a: PathBuf,
    /// What to compare it with. In folders, files pair by their names without the extension
    b: PathBuf,
    /// The mode of screen dumps [default: the one that matches the other picture]
    #[arg(long)]
    mode: Option<ScreenMode>,
    /// Look for the picture in this part of a capture. Given twice, one is for A and one for B
    #[arg(long, value_name = "X,Y,W,H", value_parser = Rect::parse_crop)]
    crop: Vec<Rect>,
    /// Leave out this part of the 512×256 picture. May be repeated
    #[arg(long, value_name = "X,Y,W,H")]
    mask: Vec<Rect>,
    /// Pass if no more than this many pixels differ
    #[arg(long, value_name = "PIXELS", default_value = "0")]
    tolerance: usize,
    /// Let the two be in different flash phases
    #[arg(long)]
    either_flash: bool,
    /// Draw both pictures and their differences. For folders, a folder for the pairs that fail
    #[arg(long, value_name = "FILE.png|DIR")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What became of one pair.
struct Outcome {
    passes: bool,
    text: String,
    json: Value,
}

pub fn run(options: &DiffOptions) -> Result<()> {
    let (a, b) = (&options.a, &options.b);
    ensure!(
        options.crop.len() <= 2,
        "give --crop once for both, or once for A and once for B"
    );
    if a.is_dir() && b.is_dir() {
        return folders(options);
    }
    for (folder, other) in [(a, b), (b, a)] {
        let (name, other) = (folder.display(), other.display());
        ensure!(
            !folder.is_dir(),
            "{name} is a folder and {other} is not; give two files or two folders"
        );
    }
    let mut writer = Writer::default();
    [a, b].into_iter().for_each(|path| writer.protect(path));
    let out = (options.out.as_ref()).map(|out| writer.claim(out, Kind::Png));
    let outcome = pair([a, b], out.transpose()?.as_ref(), true, options)?;
    say(&if options.json {
        outcome.json.to_string()
    } else {
        outcome.text
    });
    ensure!(outcome.passes, Failure("the pictures differ".into()));
    Ok(())
}

fn pair(
    paths: [&Path; 2],
    out: Option<&Target>,
    always_draw: bool,
    options: &DiffOptions,
) -> Result<Outcome> {
    let hints = |crop: Option<&Rect>| Hints {
        mode: options.mode.map(Mode::from),
        crop: crop.copied(),
    };
    let overlooked = Options {
        masks: options.mask.clone(),
        tolerance: options.tolerance,
        flash: if options.either_flash {
            Flash::All
        } else {
            Flash::Neither
        },
    };
    let a = load(paths[0], hints(options.crop.first()))?;
    let b = load(paths[1], hints(options.crop.last()))?;
    let difference = compare(&a, &b, &overlooked);
    let passes = difference.passes();
    if let Some(out) = out.filter(|_| always_draw || !passes) {
        out.write(&marked(&difference))?;
    }
    let [a, b] = [0, 1].map(|side| describe(paths[side], difference.origins()[side]));
    let bounds = difference.bounds.map(rect_json);
    Ok(Outcome {
        passes,
        text: difference.to_string(),
        json: json!({
            "pass": passes,
            "count": difference.count,
            "bounds": bounds,
            "flashing": difference.flashing,
            "a": a,
            "b": b,
        }),
    })
}

fn rect_json(rect: Rect) -> Value {
    json!({"x": rect.x, "y": rect.y, "width": rect.width, "height": rect.height})
}

/// How a file was read.
fn describe(path: &Path, origin: Origin) -> Value {
    let file = path.to_string_lossy();
    match origin {
        Origin::Machine => json!({"file": file}),
        Origin::Dump { mode, flash_on } => {
            json!({"file": file, "mode": if mode == Mode::Four { 4 } else { 8 }, "flash": flash_on})
        }
        Origin::Capture(fit) => {
            json!({
                "file": file,
                "area": rect_json(fit.area),
                "filtered": fit.filter == Filter::Bilinear,
                "palette": fit.palette.name,
                "blemishes": fit.blemishes,
                "approximate": fit.doubts.is_some(),
                "in_doubt": fit.doubts.unwrap_or(0),
            })
        }
    }
}

fn folders(options: &DiffOptions) -> Result<()> {
    let (a, b) = (pictures_in(&options.a)?, pictures_in(&options.b)?);
    let mut names: BTreeSet<_> = a.keys().chain(b.keys()).collect();
    for (own, other) in [(&a, &b), (&b, &a)] {
        let lone = own.iter().filter(|it| !other.contains_key(it.0));
        for (name, path) in lone.filter(|it| is_often_something_else(it.1)) {
            notice(format_args!(
                "left out {}, which has no partner",
                path.display()
            ));
            names.remove(name);
        }
    }
    ensure!(
        !names.is_empty(),
        "the folders have no pairs of files that end in .{}",
        capture::EXTENSIONS.join(", .")
    );
    let mut writer = Writer::default();
    let inputs = [&options.a, &options.b]
        .into_iter()
        .chain(a.values())
        .chain(b.values());
    inputs.for_each(|path| writer.protect(path));
    let mut drawings = BTreeMap::new();
    if let Some(out) = &options.out {
        writer.claim_folder(out)?;
        for &name in &names {
            drawings.insert(
                name,
                writer.claim(&out.join(format!("{name}.png")), Kind::Png)?,
            );
        }
    }
    let (mut results, mut failed, mut refused) = (Vec::new(), 0, 0);
    for name in &names {
        let result = match (a.get(*name), b.get(*name)) {
            (Some(a), Some(b)) => pair([a, b], drawings.get(name), false, options),
            (Some(_), None) => Ok(Outcome::missing(&options.b)),
            (None, _) => Ok(Outcome::missing(&options.a)),
        };
        let mut outcome = result.unwrap_or_else(|error| {
            refused += 1;
            let text = format!("{error:#}");
            Outcome {
                passes: false,
                json: json!({"pass": false, "error": text}),
                text,
            }
        });
        failed += usize::from(!outcome.passes);
        if !options.json {
            let verdict = if outcome.passes { "ok  " } else { "FAIL" };
            say(&format!("{verdict} {name}: {}", outcome.text));
        }
        outcome.json["name"] = json!(name);
        results.push(outcome.json);
    }
    if options.json {
        say(&json!({"pass": failed == 0, "pairs": results}).to_string());
    }
    let total = names.len();
    if refused > 0 {
        bail!("{refused} of {total} pairs could not be compared");
    }
    ensure!(
        failed == 0,
        Failure(format!("{failed} of {total} pairs differ"))
    );
    Ok(())
}

impl Outcome {
    fn missing(folder: &Path) -> Self {
        Self {
            passes: false,
            text: format!("missing from {}", folder.display()),
            json: json!({"pass": false, "missing_from": folder.to_string_lossy()}),
        }
    }
}

/// Of several pictures with one name, only the first.
fn pictures_in(folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    Ok(capture::pictures_in(folder)?.into_iter().rev().collect())
}

/// As an animation or a photo is.
fn is_often_something_else(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["gif", "webp", "jpg", "jpeg"]
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
}
