//! GIFs, Aseprite's files and Tiled's maps.

use qleap_assets::Mode;
use tempfile::NamedTempFile;

use crate::{outcome, png};

fn file(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn sprite(bytes: &[u8]) -> String {
    outcome(Mode::Four, |it| it.sprite("A", file(bytes)))
}

fn sheet(rows: &[&str]) -> String {
    outcome(Mode::Four, |it| it.sheet("A", png(rows), rows.len() as u8))
}

fn gif() -> Vec<u8> {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let mut encoder =
        gif::Encoder::new(Vec::new(), 3, 1, &[0, 0, 0, 255, 0, 0, 0, 255, 0]).unwrap();
    for (left, pixels, dispose) in [
        (0, &[1, 1, 0][..], Keep),
        (1, &[2, 2], Previous),
        (0, &[2], Background),
        (2, &[0], Keep),
    ] {
        let frame = gif::Frame::from_indexed_pixels(pixels.len() as u16, 1, pixels, Some(0));
        encoder
            .write_frame(&gif::Frame {
                left,
                dispose,
                ..frame
            })
            .unwrap();
    }
    encoder.into_inner().unwrap()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|it| it.to_le_bytes()).collect()
}

/// Three frames of 2×1, with a hidden group over them and a tag on the last two.
fn aseprite() -> Vec<u8> {
    let sized = |rest: Vec<u8>| [&(rest.len() as u32 + 4).to_le_bytes()[..], &rest].concat();
    let chunk = |kind: u16, fields: &[u16], rest: &[u8]| {
        sized([&words(&[kind])[..], &words(fields), rest].concat())
    };
    let layer = |flags, kind, level| chunk(0x2004, &[flags, kind, level, 0, 0, 0, 255, 0, 1], b"L");
    let cel = |layer, x, pixel: u32| {
        chunk(
            0x2005,
            &[layer, x, 0],
            &[
                &[255][..],
                &words(&[0, 0]),
                &[0; 5],
                &words(&[1, 1]),
                &pixel.to_be_bytes(),
            ]
            .concat(),
        )
    };
    let tag = chunk(
        0x2018,
        &[1, 0, 0, 0, 0, 1, 2],
        &[&[0; 13][..], &words(&[9]), b"walk left"].concat(),
    );
    let frame = |chunks: &[Vec<u8>]| {
        sized(
            [
                words(&[0xF1FA, chunks.len() as u16, 100, 0, 0, 0]),
                chunks.concat(),
            ]
            .concat(),
        )
    };
    let mut header = words(&[0xA5E0, 3, 2, 1, 32, 1]);
    header.resize(124, 0);
    let (red, green) = (0xFF00_00FF, 0x00FF_00FF);
    let first = frame(&[
        layer(1, 0, 0),
        layer(0, 1, 0),
        layer(1, 0, 1),
        tag,
        cel(0, 0, red),
        cel(2, 1, green),
    ]);
    sized(
        [
            header,
            first,
            frame(&[cel(0, 1, red)]),
            frame(&[cel(0, 0, green)]),
        ]
        .concat(),
    )
}

#[test]
fn a_gifs_frames_are_whole_pictures() {
    assert_eq!(sprite(&gif()), sheet(&["rr ", "rgg", "gr ", " r "]));
}

#[test]
fn an_aseprite_file_has_its_visible_layers_and_its_tags() {
    let tag = "#[allow(dead_code)]\npub const A_WALK_LEFT: core::ops::Range<u8> = 1..3;\n";
    assert_eq!(sprite(&aseprite()), sheet(&["r ", " r", "g "]) + tag);
}

#[test]
fn no_cut_or_changed_byte_makes_a_panic() {
    for whole in [gif(), aseprite()] {
        for (place, bits) in
            (0..whole.len()).flat_map(|it| [1, 2, 0x18, 0x83].map(|bits| (it, bits)))
        {
            let mut changed = whole.clone();
            changed[place] ^= bits;
            for outcome in [sprite(&changed), sprite(&whole[..place])] {
                assert!(
                    outcome.starts_with("pub const A") || outcome.contains(": "),
                    "{outcome}"
                );
            }
        }
    }
}

#[test]
fn a_map_has_its_top_tiles_and_its_objects() {
    let map = |top: &str| {
        let layer = |more, data| {
            format!("<layer width='2' height='1' {more}><data encoding='csv'>{data}</data></layer>")
        };
        let text = format!(
            "\u{FEFF}<map version='1.10' orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>\r\n\
             <tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='8' columns='8'><image source='t.png' width='128' height='16'/></tileset>\
             {}<group>{}</group>{}<objectgroup><object id='1' type='7' x='1' y='2'/><object id='2' gid='4' x='-1' y='20' width='16' height='16'/></objectgroup></map>",
            layer("", "2,3"),
            layer("", top),
            layer("visible='0'", "8,8"),
        );
        outcome(Mode::Eight, |it| it.map("A", file(text)))
    };
    let bytes = [0, 2, 0, 1, 1, 4, 0, 7, 0, 1, 0, 2, 0, 3, 255, 255, 0, 4]
        .escape_ascii()
        .to_string();
    assert!(map("0,5").contains(&bytes), "{}", map("0,5"));
    assert!(map("0,2147483653").contains("column 1 of row 0"));
}
