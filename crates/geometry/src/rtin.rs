//! A right-triangulated irregular network: a square halved again and again where its heights need it.
//!
//! Each sample is the middle of one hypotenuse. Its error is how far it lies from that line, or the error of any
//! sample that can be reached only through it, so a mesh of all samples above some error has no cracks.

use glam::UVec2;

/// At most `most` points of a square of `cells` a side, a power of two, and their triangles, anticlockwise from above.
pub(crate) fn triangulate(
    cells: u32,
    most: usize,
    height: impl Fn(UVec2) -> f32,
) -> (Vec<UVec2>, Vec<[u32; 3]>) {
    let side = cells + 1;
    let index = |point: UVec2| (point.y * side + point.x) as usize;
    let heights = Vec::from_iter((0..side * side).map(|at| height(UVec2::new(at % side, at / side))));
    let errors = errors(cells, &heights);
    let mut ranked = heights;
    ranked.copy_from_slice(&errors);
    let rank = most.saturating_sub(4).min(ranked.len() - 1);
    let allowed = *ranked.select_nth_unstable_by(rank, |one, other| other.total_cmp(one)).1;
    drop(ranked);

    let mut points = Vec::new();
    let mut triangles = Vec::new();
    let mut numbers = vec![u32::MAX; errors.len()];
    let [near, far] = [UVec2::ZERO, UVec2::splat(cells)];
    let mut open = vec![[near, far, UVec2::X * cells], [far, near, UVec2::Y * cells]];
    while let Some(corners @ [from, to, apex]) = open.pop() {
        let middle = (from + to) / 2;
        if from.manhattan_distance(apex) > 1 && errors[index(middle)] > allowed {
            open.extend([[apex, from, middle], [to, apex, middle]]);
            continue;
        }
        triangles.push(corners.map(|point| {
            let number = &mut numbers[index(point)];
            if *number == u32::MAX {
                *number = points.len() as u32;
                points.push(point);
            }
            *number
        }));
    }
    (points, triangles)
}

fn errors(cells: u32, heights: &[f32]) -> Vec<f32> {
    let cells = cells as i32;
    let index = |x: i32, y: i32| (y * (cells + 1) + x) as usize;
    let mut errors = vec![0.0f32; heights.len()];
    let mut measure = |[x, y]: [i32; 2], [along_x, along_y]: [i32; 2], finer: &[[i32; 2]]| {
        let line =
            heights[index(x - along_x, y - along_y)].midpoint(heights[index(x + along_x, y + along_y)]);
        let finer = finer.iter().map(|[by_x, by_y]| [x + by_x, y + by_y]);
        let inside = finer.filter(|point| point.iter().all(|at| (0..=cells).contains(at)));
        errors[index(x, y)] =
            inside.map(|[x, y]| errors[index(x, y)]).fold((heights[index(x, y)] - line).abs(), f32::max);
    };
    for half in (0..cells.ilog2()).map(|level| 1 << level) {
        let every = |first: i32| (first..=cells).step_by(2 * half as usize);
        let lattice = |x, y| every(y).flat_map(move |y| every(x).map(move |x| [x, y]));
        let centres = [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|corner| corner.map(|sign| sign * (half / 2)));
        lattice(half, 0).for_each(|point| measure(point, [half, 0], &centres));
        lattice(0, half).for_each(|point| measure(point, [0, half], &centres));
        for [x, y] in lattice(half, half) {
            let slant = if (x / (2 * half) + y / (2 * half)) % 2 == 0 { half } else { -half };
            measure([x, y], [half, slant], &[[-half, 0], [half, 0], [0, -half], [0, half]]);
        }
    }
    errors
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use glam::UVec2;

    #[test]
    fn the_mesh_keeps_a_spike_and_has_no_cracks() {
        let spike = UVec2::new(37, 11);
        let height =
            |at: UVec2| (at.x as f32 * 0.2).sin() * (at.y as f32 * 0.3).cos() + f32::from(at == spike) * 9.0;
        let (points, triangles) = super::triangulate(64, 500, height);
        assert!((400..=500).contains(&points.len()) && points.contains(&spike), "{}", points.len());
        let edges = BTreeSet::from_iter(triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        let is_on_rim = |at: u32| points[at as usize].to_array().iter().any(|at| at % 64 == 0);
        assert!(
            edges.iter().all(|&[from, to]| edges.contains(&[to, from]) || is_on_rim(from) && is_on_rim(to))
        );
        let areas = triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|at| points[at as usize].as_vec2());
            (c - a).perp_dot(b - a) / 2.0
        });
        assert_eq!(areas.sum::<f32>(), 64.0 * 64.0);
    }
}
