//! `qleap convert` and `qleap header`, for programs in C and assembly.

mod language;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use qleap_assets::{Art, Mode, Tune, bytes_of, in_capitals};
use qleap_host::files;
use qleap_host::writer::{Kind, Writer};
use qleap_media::text;

use crate::report::{notice, print};
use language::Language;

#[derive(Args)]
pub struct ConvertOptions {
    /// A PNG, GIF or Aseprite file, a Tiled map, or a text file of notes
    file: PathBuf,
    /// The file to make: .c or .h, .s for GNU as, .asm or .i for vasm, or .bin
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// The label, and the start of each constant's name [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// The display mode that art is for
    #[arg(long, default_value = "4", value_parser = ["4", "8"])]
    mode: String,
    /// How many frames the art has, one below another
    #[arg(long, default_value = "1", value_name = "N")]
    frames: u8,
    /// How many frames it has side by side, in each of those rows
    #[arg(long, default_value = "1", value_name = "N")]
    across: u8,
    /// Mix the colours that the mode lacks
    #[arg(long)]
    dither: bool,
    /// A tune's crotchets a minute
    #[arg(long, default_value = "120")]
    tempo: u16,
    /// Pack the bytes with ZX0
    #[arg(long)]
    zx0: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Header {
    C,
    /// GNU as
    Gas,
    /// vasm, and other assemblers of Motorola's syntax
    Vasm,
}

pub fn header(header: Header) {
    print(match header {
        Header::C => include_bytes!("qleap.h"),
        Header::Gas => include_bytes!("qleap.inc"),
        Header::Vasm => include_bytes!("qleap.i"),
    });
}

/// Bytes, and the constants that describe them.
type Asset = (Vec<u8>, Vec<(String, usize)>);

pub fn run(options: &ConvertOptions) -> Result<()> {
    let (file, mut writer) = (&options.file, Writer::default());
    let language = Language::of(&options.out)?;
    writer.protect(file);
    let (bytes, mut constants) = read(options).with_context(|| file.display().to_string())?;
    constants.push(("BYTES".into(), bytes.len()));
    let bytes = if options.zx0 && !bytes.is_empty() {
        qleap_assets::zx0(&bytes)
    } else {
        bytes
    };
    let kind = if language.is_some() {
        Kind::Converted
    } else {
        Kind::Binary
    };
    let name = label(options.name.as_deref(), file)?;
    let contents = language.map_or(bytes.clone(), |it| {
        it.source(&name, &bytes, &constants).into()
    });
    Ok(writer.claim(&options.out, kind)?.write(&contents)?)
}

fn label(given: Option<&str>, file: &Path) -> Result<String> {
    let own = in_capitals(&file.file_stem().unwrap_or_default().to_string_lossy()).to_lowercase();
    let is_label = |name: &str| {
        name.starts_with(|it: char| !it.is_ascii_digit())
            && name
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '_')
    };
    match given {
        Some(name) if !is_label(name) => {
            bail!("{name:?} cannot be a label: use letters, digits and `_`")
        }
        Some(name) => Ok(name.into()),
        None => Ok(if is_label(&own) {
            own
        } else {
            format!("asset_{own}")
        }),
    }
}

fn read(options: &ConvertOptions) -> Result<Asset> {
    let bytes = files::read(&options.file)?;
    match text::read(&bytes) {
        _ if Art::is_art(&bytes) => art(Art::read(&bytes)?, options),
        Some(text) if text.trim_start().starts_with('<') => Ok((
            qleap_assets::compile_map(&options.file, |it| std::fs::read(it))?,
            Vec::new(),
        )),
        Some(text) => tune(&text, options.tempo),
        None => {
            bail!("it is not a PNG, GIF or Aseprite file, a Tiled map or a tune; export it as one")
        }
    }
}

fn art(mut art: Art, options: &ConvertOptions) -> Result<Asset> {
    let mode = if options.mode == "8" {
        Mode::Eight
    } else {
        Mode::Four
    };
    if options.dither {
        art.dither(mode);
    }
    let bitmap = art.bitmap(mode, options.across.into(), options.frames.into())?;
    let sizes = [
        ("WIDTH", bitmap.width),
        ("HEIGHT", bitmap.height),
        ("WORDS", bitmap.columns()),
        ("FRAMES", bitmap.frames()),
        ("MASKED", bitmap.is_masked().into()),
    ];
    let tags = art.tags.iter().flat_map(|(tag, frames)| {
        [("FIRST", frames.start.into()), ("COUNT", frames.len())]
            .map(|(what, it)| (format!("{}_{what}", in_capitals(tag)), it))
    });
    Ok((
        bytes_of(&bitmap.words()?),
        sizes
            .map(|(name, it)| (name.into(), it))
            .into_iter()
            .chain(tags)
            .collect(),
    ))
}

fn tune(text: &str, tempo: u16) -> Result<Asset> {
    let tune = Tune::parse(tempo, text)?;
    let beeps = tune.beeps()?;
    tune.warnings().iter().for_each(notice);
    let words = beeps
        .iter()
        .flat_map(|it| [u16::from_be_bytes([it.pitch, it.frames]), it.duration]);
    Ok((
        bytes_of(&Vec::from_iter(words)),
        vec![("NOTES".into(), beeps.len())],
    ))
}
