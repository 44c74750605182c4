//! Tiled's maps, as the SDK's `Map` reads them.

use std::io::{self, Cursor};
use std::path::Path;

use tiled::{Layer, LayerType, Loader, ObjectShape, Orientation};

use crate::ArtError;

const MOST_TILES: u64 = 65_536;
/// A sheet has no more frames.
const MOST_FRAMES: u32 = 255;

fn refused(problem: impl ToString) -> ArtError {
    ArtError::Map(problem.to_string())
}

/// The columns and rows as words, a byte for each tile, and three words for each object: its kind,
/// its left edge and its top. `read` is asked for the map and for any tileset in a file of its own.
pub fn compile_map(
    path: &Path,
    mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Vec<u8>, ArtError> {
    let read = std::cell::RefCell::new(&mut read);
    let reader = |path: &Path| read.borrow_mut()(path).map(Cursor::new);
    let map = Loader::with_reader(reader)
        .load_tmx_map(path)
        .map_err(refused)?;
    if map.infinite() || map.orientation != Orientation::Orthogonal {
        return Err(refused(
            "it must be orthogonal, and not infinite; see Map Properties",
        ));
    }
    if map.width.max(map.height) > u16::MAX.into()
        || u64::from(map.width) * u64::from(map.height) > MOST_TILES
    {
        return Err(refused(format!(
            "it is over the limit of {MOST_TILES} tiles"
        )));
    }
    let (mut tiles, mut things) = (vec![0; (map.width * map.height) as usize], Vec::new());
    for layer in shown(map.layers().collect()) {
        match layer.layer_type() {
            LayerType::Tiles(layer) => {
                for (index, frame) in (0..).zip(&mut tiles) {
                    let (x, y) = (index % map.width, index / map.width);
                    let Some(tile) = layer.get_tile(x as i32, y as i32) else {
                        continue;
                    };
                    if tile.flip_h
                        || tile.flip_v
                        || tile.flip_d
                        || tile.tileset_index() > 0
                        || tile.id() >= MOST_FRAMES
                    {
                        return Err(refused(format!(
                            "the tile in column {x} of row {y} must be one of the first tileset's first {MOST_FRAMES}, and not flipped or turned"
                        )));
                    }
                    *frame = tile.id() as u8;
                }
            }
            LayerType::Objects(layer) => {
                for object in layer.objects().filter(|it| it.visible) {
                    let frame = object.tile_data().map(|it| it.id() as u16);
                    // Tiled places a tile by its bottom edge.
                    let top = match object.shape {
                        ObjectShape::Rect { height, .. } if frame.is_some() => object.y - height,
                        _ => object.y,
                    };
                    let kind = object.user_type.trim().parse().ok().or(frame).unwrap_or(0);
                    things.extend([
                        kind,
                        object.x.round() as i16 as u16,
                        top.round() as i16 as u16,
                    ]);
                }
            }
            _ => {}
        }
    }
    Ok([
        crate::bytes_of(&[map.width as u16, map.height as u16]),
        tiles,
        crate::bytes_of(&things),
    ]
    .concat())
}

/// From the bottom up, with those in groups.
fn shown(layers: Vec<Layer>) -> Vec<Layer> {
    let visible = layers.into_iter().filter(|it| it.visible);
    visible
        .flat_map(|layer| {
            layer
                .as_group_layer()
                .map_or(vec![layer], |it| shown(it.layers().collect()))
        })
        .collect()
}
