//! The coarser levels of an imported model, which keep its pictures, colour, cover and trunk.
//!
//! Opaque surfaces lose edges for as long as their outline holds. What is left is foliage: it keeps some of its leaves,
//! enlarged, or becomes cards.

mod cards;
mod decimate;
mod nearest;
mod random;
mod raster;
#[cfg(test)]
mod tests;

use glam::Vec3;

use self::cards::{Cards, Part};
use self::decimate::decimated;
use self::random::chance;
use crate::pieces::pieces_of;
use crate::texture::bleed;
use crate::{AlphaMode, Image, LEVELS, Mesh, Model};

/// For each level but the finest, its most triangles and its cards.
const COARSER: [(usize, Cards); LEVELS - 1] = [
    (1200, Cards { upright: 7, level: 6, across: 3 }),
    (48, Cards { upright: 3, level: 4, across: 4 }),
    (8, Cards { upright: 1, level: 1, across: 2 }),
];
/// At least one leaf in so many is kept, or the rest would look too large.
const MOST_THINNING: usize = 6;
/// Fewer would not fill the shape of a crown.
const FEWEST_LEAVES: usize = 150;
/// A piece is no leaf if it has this share of the model's area, or is opaque and has this share of its length.
const LARGE: f32 = 0.02;
const LONG: f32 = 0.3;

/// It keeps only the pictures that the mesh uses.
pub fn simplified_model(mut mesh: Mesh, pictures: &[Image]) -> Model {
    let used = mesh.pictures();
    mesh.renumber_pictures(|old| used.binary_search(&old).ok());
    let mut pictures = Vec::from_iter(used.iter().map(|&index| pictures[index].clone()));
    pictures.iter_mut().for_each(|picture| bleed(picture));
    let foot = mesh.foot().0;
    let mut levels: [Mesh; LEVELS] = Default::default();
    levels[0] = mesh;
    for (level, (most, cards)) in (1..).zip(COARSER) {
        // Foliage is always made from the true leaves, but a solid is quicker made from its first reduction.
        let is_solid =
            level > 1 && levels[1].vertices.iter().all(|own| own.texturing.alpha() == AlphaMode::Opaque);
        levels[level] = match levels[level - 1].triangles.len() <= most {
            true => levels[level - 1].clone(),
            false => reduced(&levels[usize::from(is_solid)], most, cards, foot, &mut pictures),
        };
        // Nothing of it shows, but a level cannot be empty.
        if levels[level].triangles.is_empty() {
            levels[level] = levels[0].subset(&levels[0].triangles[..1]);
        }
    }
    Model::new(levels, pictures)
}

fn reduced(source: &Mesh, most: usize, cards: Cards, foot: Vec3, pictures: &mut Vec<Image>) -> Mesh {
    let pieces = pieces_of(source);
    let [low, high] = source.bounds();
    let area: f32 = pieces.iter().map(|piece| piece.area).sum();
    let parts = Vec::<Part>::from_iter(pieces.iter().map(|piece| {
        let is_long = piece.size().max_element() > (high - low).max_element() * LONG;
        (piece, piece.area > area * LARGE || (piece.is_opaque && is_long))
    }));
    // All that is opaque stays a surface if it can; failing that its large parts, such as a trunk; failing that none.
    let mut level = Mesh::default();
    let mut foliage = parts.clone();
    let mut tried = 0;
    for needs_large in [false, true] {
        let (solid, rest): (Vec<Part>, Vec<Part>) =
            parts.iter().partition(|(piece, is_large)| piece.is_opaque && (*is_large || !needs_large));
        let room = most - count(&rest).min((most / 2).max(cards.triangles()));
        if room < 4
            || !(1..=room).contains(&solid.len())
            || solid.len() == std::mem::replace(&mut tried, solid.len())
        {
            continue;
        }
        let mesh = joined(source, &solid);
        if let Some(mesh) =
            if mesh.triangles.len() <= room { Some(mesh) } else { decimated(&mesh, room, pictures) }
        {
            (level, foliage) = (mesh, rest);
            break;
        }
    }
    let room = most - level.triangles.len();
    level.append(match thinned(source, &foliage, room) {
        Some(mesh) => mesh,
        None => cards.bake(source, &foliage, foot, pictures),
    });
    level
}

/// Keeps a random share of the small parts, each enlarged so that their area stays (Cook and others, 2007).
fn thinned(source: &Mesh, parts: &[Part], most: usize) -> Option<Mesh> {
    if count(parts) <= most {
        return Some(joined(source, parts));
    }
    let (large, small): (Vec<Part>, Vec<Part>) = parts.iter().partition(|(_, is_large)| *is_large);
    let mut room = most.checked_sub(count(&large)).filter(|room| room * MOST_THINNING >= count(&small))?;
    let mut shuffled = Vec::from_iter((0..).zip(&small).map(|(number, part)| (chance(number, 0), part.0)));
    shuffled.sort_by(|one, other| one.0.total_cmp(&other.0));
    let kept = Vec::from_iter(shuffled.iter().map_while(|&(_, piece)| {
        room = room.checked_sub(piece.triangles.len())?;
        Some(piece)
    }));
    let area: f32 = small.iter().map(|(piece, _)| piece.area).sum();
    let growth = (area / kept.iter().map(|piece| piece.area).sum::<f32>()).sqrt();
    if kept.len() < FEWEST_LEAVES || !(1.0..=MOST_THINNING as f32).contains(&growth) {
        return None;
    }
    let mut mesh = joined(source, &large);
    for piece in kept {
        let mut leaf = source.subset(&piece.triangles);
        let middle = piece.bounds[0].midpoint(piece.bounds[1]);
        leaf.vertices.iter_mut().for_each(|vertex| vertex.position = middle.lerp(vertex.position, growth));
        mesh.append(leaf);
    }
    Some(mesh)
}

fn count(parts: &[Part]) -> usize {
    parts.iter().map(|(piece, _)| piece.triangles.len()).sum()
}

fn joined(source: &Mesh, parts: &[Part]) -> Mesh {
    source.subset(&Vec::from_iter(parts.iter().flat_map(|(piece, _)| &piece.triangles).copied()))
}
