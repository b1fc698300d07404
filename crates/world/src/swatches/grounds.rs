//! What each swatch shows. Lengths are metres, and were taken from the real things.

use std::f32::consts::TAU;

use glam::Vec2;

use super::canvas::{Canvas, Texel};
use super::noise::{Noise, Random};

/// Each draws itself at so many texels a side. `lookup.wgsl` has the same order, and the same widths.
pub(super) const SWATCHES: [fn(usize) -> Canvas; 11] =
    [mottle, soil, turf, needles, leaves, ripples, drifts, tussocks, roots, crag, cobbles];

fn anywhere(canvas: &Canvas, random: &mut Random) -> Vec2 {
    Vec2::new(random.unit(), random.unit()) * canvas.width
}

fn any_way(random: &mut Random) -> Vec2 {
    Vec2::from_angle(random.unit() * TAU)
}

/// Places for so many tries, which crowd together where `noise` is high.
fn in_patches(canvas: &Canvas, noise: &Noise, tries: usize, random: &mut Random) -> Vec<Vec2> {
    let place = |_| {
        let place = anywhere(canvas, random);
        let (column, row) = canvas.locate(place);
        (noise.at(column, row) > random.between(-1.5, 1.5)).then_some(place)
    };
    (0..tries).filter_map(place).collect()
}

/// A broken stone, half sunk: a tilted top, within a few faces that fall away from it.
fn stone(canvas: &mut Canvas, place: Vec2, radius: f32, accent: f32, random: &mut Random) {
    let first = random.unit();
    let faces: [Vec2; 6] = std::array::from_fn(|face| {
        Vec2::from_angle((first + face as f32 + random.between(-0.4, 0.4)) * TAU / 6.0)
            * random.between(1.15, 1.6)
    });
    let (foot, tilt) = (canvas.height_at(place).min(radius * 0.3), any_way(random) * 0.3);
    let (thickness, tone) = (radius * random.between(0.4, 0.8), random.between(0.7, 1.5));
    let radii = Vec2::new(1.0, random.between(0.55, 0.95)) * radius;
    canvas.stamp(place, any_way(random), radii, |at| {
        let inside = 1.0 - faces.iter().map(|face| face.dot(at)).fold(0.0, f32::max);
        let rise = (inside * 2.5).min(0.8 + tilt.dot(at));
        (inside > 0.0).then_some(Texel { height: foot + thickness * rise, tone, accent })
    });
}

/// A rounded heap.
fn mound(canvas: &mut Canvas, place: Vec2, radius: f32, top: Texel, random: &mut Random) {
    let radii = Vec2::new(1.0, random.between(0.65, 1.0)) * radius;
    canvas.stamp(place, any_way(random), radii, |at| {
        let inside = 1.0 - at.length_squared();
        (inside > 0.0).then_some(Texel { height: top.height * (inside * 1.3 - 0.3), ..top })
    });
}

/// A crooked twig or root, which tapers.
fn stick(canvas: &mut Canvas, mut place: Vec2, length: f32, radius: f32, middle: Texel, random: &mut Random) {
    const PIECES: u8 = 7;
    let mut axis = any_way(random);
    for piece in 0..PIECES {
        let radii = Vec2::new(length / f32::from(PIECES) * 0.6, radius * (1.0 - 0.09 * f32::from(piece)));
        canvas.stamp(place + axis * radii.x, axis, radii, |at| {
            Some(Texel { height: middle.height + radii.y * (1.0 - at.y * at.y).sqrt(), ..middle })
        });
        place += axis * length / f32::from(PIECES);
        axis = axis.rotate(Vec2::from_angle(random.between(-0.35, 0.35)));
    }
}

/// Two unrelated noises, rich in every scale.
fn mottle(side: usize) -> Canvas {
    let random = &mut Random(1);
    let [one, other] = [0; 2].map(|_| Noise::new(side, 8, 0.72, random));
    let swell = Noise::new(side, 8, 0.5, random);
    Canvas::new(side, 1.0, |x, y| {
        let [one, other] = [&one, &other].map(|noise| (1.0 + 0.25 * noise.at(x, y)).max(0.01));
        Texel { height: swell.at(x, y) * 0.012, tone: one + other, accent: other / (one + other) }
    })
}

/// Clods and grit. The accent is stone.
fn soil(side: usize) -> Canvas {
    let random = &mut Random(2);
    let [lumps, grit, stony] =
        [(16, 0.6), (64, 1.0), (16, 0.7)].map(|(own, gain)| Noise::new(side, own, gain, random));
    let mut canvas = Canvas::new(side, 1.7, |x, y| Texel {
        height: lumps.at(x, y) * 0.004,
        tone: 1.0 + 0.1 * grit.at(x, y) + 0.04 * lumps.at(x, y),
        accent: 0.0,
    });
    for place in in_patches(&canvas, &lumps, 2400, random) {
        let radius = random.size(0.007, 0.035);
        let clod = Texel { height: 0.004 + radius * 0.55, tone: random.between(0.85, 1.15), accent: 0.0 };
        mound(&mut canvas, place, radius, clod, random);
    }
    for place in in_patches(&canvas, &stony, 6000, random) {
        stone(&mut canvas, place, random.size(0.0075, 0.06), 1.0, random);
    }
    canvas.shaded(0.02, 0.006)
}

/// Rounded stones that lie on each other, as a river leaves them. The accent is those of a browner rock.
fn cobbles(side: usize) -> Canvas {
    let random = &mut Random(11);
    let grit = Noise::new(side, 64, 0.9, random);
    let mut canvas = Canvas::new(side, 3.1, |_, _| Texel { height: 0.0, tone: 0.5, accent: 0.4 });
    for (count, least, most) in [(7000, 0.014, 0.04), (900, 0.035, 0.09), (70, 0.08, 0.17)] {
        for _ in 0..count {
            let (place, radius) = (anywhere(&canvas, random), random.size(least, most));
            let radii = Vec2::new(1.0, random.between(0.6, 0.9)) * radius;
            let foot = canvas.height_at(place).min(radius * 0.5);
            let (tone, accent) = (random.size(0.5, 1.6), random.unit().powi(3));
            canvas.stamp(place, any_way(random), radii, |at| {
                let inside = 1.0 - at.length_squared();
                (inside > 0.0).then(|| Texel { height: foot + radii.y * 0.7 * inside.sqrt(), tone, accent })
            });
        }
    }
    canvas.roughened(|x, y| 1.0 + 0.13 * grit.at(x, y)).shaded(0.05, 0.02)
}

/// Short blades in tufts, over thatch and earth. The accent is straw.
fn turf(side: usize) -> Canvas {
    let random = &mut Random(3);
    let [lush, dead] = [32, 32].map(|coarsest| Noise::new(side, coarsest, 0.7, random));
    let mut canvas = Canvas::new(side, 1.3, |_, _| Texel { height: 0.0, tone: 0.35, accent: 0.7 });
    for place in in_patches(&canvas, &dead, side * 18, random) {
        let straw = Texel { height: random.size(0.002, 0.04), tone: random.between(0.6, 1.5), accent: 1.0 };
        canvas.strand(
            place,
            any_way(random) * random.between(0.04, 0.13),
            random.between(-0.3, 0.3),
            0.003,
            straw,
        );
    }
    for place in in_patches(&canvas, &lush, 2200, random) {
        let (length, tone) = (random.between(0.025, 0.07), random.between(0.75, 1.25));
        for _ in 0..side / 28 {
            let blade = Texel { height: 0.004, tone: tone * random.between(0.7, 1.35), accent: 0.0 };
            let (way, length) = (any_way(random), length * random.between(0.5, 1.2));
            canvas.strand(place + way * 0.004, way * length, random.between(-0.4, 0.4), length * 0.25, blade);
        }
    }
    canvas.shaded(0.02, 0.012)
}

/// The floor of a conifer wood. The accent is twigs and cones.
fn needles(side: usize) -> Canvas {
    let random = &mut Random(4);
    let [heaps, fresh] =
        [(16, 0.5), (16, 0.8)].map(|(coarsest, gain)| Noise::new(side, coarsest, gain, random));
    let bed = |x, y| heaps.at(x, y) * 0.006;
    let mut canvas = Canvas::new(side, 1.5, |x, y| Texel { height: bed(x, y), tone: 0.4, accent: 0.07 });
    for _ in 0..side * 50 {
        let place = anywhere(&canvas, random);
        let (x, y) = canvas.locate(place);
        let tone = random.size(0.6, 2.2) * (1.0 + 0.15 * fresh.at(x, y));
        let needle = Texel { height: bed(x, y) + 0.002 + tone * 0.002, tone, accent: 0.07 };
        canvas.strand(place, any_way(random) * random.between(0.025, 0.06), 0.1, 0.001, needle);
    }
    for _ in 0..110 {
        let place = anywhere(&canvas, random);
        let bark =
            Texel { height: canvas.height_at(place) + 0.004, tone: random.between(0.7, 1.7), accent: 1.0 };
        let length = random.size(0.09, 0.6);
        stick(&mut canvas, place, length, 0.003 + length * 0.008, bark, random);
    }
    for _ in 0..22 {
        let (place, tone) = (anywhere(&canvas, random), random.between(0.6, 1.1));
        let foot = canvas.height_at(place);
        canvas.stamp(place, any_way(random), Vec2::new(0.04, 0.017), |at| {
            let inside = 1.0 - at.length_squared();
            let scales = (at.x * 4.0 + at.y.abs() * 1.5 + 8.0).fract();
            let height = foot + 0.02 * inside.max(0.0).sqrt() + 0.003 * scales;
            (inside > 0.0).then_some(Texel { height, tone: tone * (0.6 + 0.8 * scales), accent: 0.4 })
        });
    }
    canvas.shaded(0.02, 0.006)
}

/// The floor of a broadleaved wood. The accent is the leaves that fell last.
fn leaves(side: usize) -> Canvas {
    let random = &mut Random(5);
    let heaps = Noise::new(side, 8, 0.5, random);
    let bed = |x, y| heaps.at(x, y) * 0.006;
    let mut canvas = Canvas::new(side, 1.8, |x, y| Texel { height: bed(x, y), tone: 0.3, accent: 0.0 });
    for _ in 0..3600 {
        let place = anywhere(&canvas, random);
        let (x, y) = canvas.locate(place);
        // The deeper a leaf lies, the longer it has rotted.
        let lateness = random.unit();
        let (foot, tone) =
            (bed(x, y) + 0.004 + lateness * 0.02, (0.5 + 0.7 * lateness) * random.between(0.7, 1.4));
        let accent = f32::from(lateness > 0.7) * random.unit().powi(2);
        let (tilt, curl) = (any_way(random) * 0.006, random.between(-0.005, 0.009));
        let radii = Vec2::new(1.0, random.between(0.45, 0.7)) * random.between(0.028, 0.055);
        canvas.stamp(place, any_way(random), radii, |at| {
            let is_inside = at.y.abs() < (1.0 - at.x * at.x) * (1.0 - 0.3 * at.x);
            let height = foot + tilt.dot(at) + curl * at.y * at.y;
            is_inside.then_some(Texel { height, tone: tone * (0.85 + 0.3 * at.y.abs().sqrt()), accent })
        });
    }
    for _ in 0..24 {
        let place = anywhere(&canvas, random);
        let bark = Texel { height: canvas.height_at(place), tone: random.between(0.4, 0.9), accent: 0.0 };
        stick(&mut canvas, place, random.size(0.15, 0.7), 0.006, bark, random);
    }
    canvas.shaded(0.03, 0.007)
}

/// Wind ripples. Where one train of them gives way to the next, their crests fork. The accent is heavy, dark grains.
fn ripples(side: usize) -> Canvas {
    /// The share of a ripple that faces the wind.
    const WINDWARD: f32 = 0.68;
    let random = &mut Random(6);
    let [sway, choice, grains] =
        [(8, 0.5), (16, 0.5), (128, 1.2)].map(|(own, gain)| Noise::new(side, own, gain, random));
    Canvas::new(side, 2.6, |x, y| {
        let train = |along: usize, across: usize| {
            let phase = ((x * along + y * across) as f32 / side as f32 + sway.at(x, y) * 0.17 + 8.0).fract();
            let up = (phase / WINDWARD).min((1.0 - phase) / (1.0 - WINDWARD));
            up * up * (2.0 - up)
        };
        let share = (0.5 + choice.at(x, y)).clamp(0.0, 1.0);
        let crest = train(26, 2) * share + train(33, 0) * (1.0 - share);
        Texel {
            height: crest * 0.008 + grains.at(x, y) * 0.0003,
            tone: 1.0 + 0.05 * grains.at(x + 31, y + 17),
            accent: 0.1 + 0.2 * (1.0 - crest),
        }
    })
}

/// Sastrugi: tongues of hard snow that point into the wind, which blows along x.
fn drifts(side: usize) -> Canvas {
    let random = &mut Random(7);
    let [swell, crust, carved] =
        [(4, 0.42), (64, 0.8), (4, 0.5)].map(|(own, gain)| Noise::new(side, own, gain, random));
    let level = Texel { height: 0.0, tone: 1.0, accent: 0.2 };
    let mut tongues = Canvas::new(side, 5.0, |_, _| level);
    for place in in_patches(&tongues, &carved, 560, random) {
        let length = random.size(0.22, 1.0);
        let (axis, top) =
            (Vec2::from_angle(random.between(-0.16, 0.16)), length * random.between(0.035, 0.09));
        tongues.stamp(place, axis, Vec2::new(length, length * random.between(0.2, 0.35)), |at| {
            let inside = (1.0 - at.length_squared() - 0.5 * at.y.abs() * (1.0 - at.x)).max(0.0);
            Some(Texel { height: top * (inside * 2.5).min(1.0) * (0.5 - 0.5 * at.x), ..level })
        });
    }
    Canvas::new(side, tongues.width, |x, y| {
        let place =
            Vec2::new(x as f32 + 0.5, y as f32 + 0.5 + crust.at(x, y) * 0.6) * tongues.width / side as f32;
        let height = tongues.height_at(place) + swell.at(x, y * 2) * 0.022 + crust.at(x, y) * 0.0011;
        Texel { height, tone: 1.0 + 0.008 * crust.at(y, x), ..level }
    })
    .shaded(0.15, 0.12)
}

/// A meadow from some way off. The accent is dead grass.
fn tussocks(side: usize) -> Canvas {
    let random = &mut Random(8);
    let [rank, blades, dead] =
        [(16, 0.7), (128, 1.0), (32, 0.8)].map(|(own, gain)| Noise::new(side, own, gain, random));
    let mut clumps = Canvas::new(side, 13.0, |_, _| Texel { height: 0.0, tone: 1.0, accent: 0.2 });
    for place in in_patches(&clumps, &rank, 3600, random) {
        let radius = random.size(0.12, 0.45);
        let top =
            Texel { height: radius * 0.3, tone: random.between(0.65, 1.2), accent: random.unit().powi(4) };
        mound(&mut clumps, place, radius, top, random);
    }
    let ragged = clumps.frayed(&blades, 0.07).texels_changed(|x, y, texel| Texel {
        height: texel.height + blades.at(x, y) * 0.008,
        tone: texel.tone * (1.0 + 0.1 * blades.at(y, x)),
        accent: (texel.accent * 0.7 + 0.14 * dead.at(x, y)).clamp(0.02, 1.0),
    });
    ragged.shaded(0.2, 0.07)
}

/// The larger forms of a forest floor. The accent is roots and fallen boughs.
fn roots(side: usize) -> Canvas {
    let random = &mut Random(9);
    let [heaps, damp] =
        [(16, 0.55), (8, 0.8)].map(|(coarsest, gain)| Noise::new(side, coarsest, gain, random));
    let mut canvas = Canvas::new(side, 7.0, |x, y| Texel {
        height: heaps.at(x, y) * 0.022,
        tone: 1.0 + 0.16 * damp.at(x, y),
        accent: 0.1,
    });
    for _ in 0..70 {
        let place = anywhere(&canvas, random);
        let bark =
            Texel { height: random.between(-0.015, 0.02), tone: random.between(0.7, 1.4), accent: 1.0 };
        stick(&mut canvas, place, random.between(0.7, 2.2), random.between(0.025, 0.055), bark, random);
    }
    canvas.frayed(&damp, 0.02).shaded(0.12, 0.035)
}

/// Broken rock, for the low tier. The accent is weathered faces.
fn crag(side: usize) -> Canvas {
    let random = &mut Random(10);
    let rough = Noise::new(side, 16, 0.75, random);
    let mut canvas = Canvas::new(side, 5.0, |_, _| Texel { height: -0.1, tone: 0.8, accent: 0.0 });
    for _ in 0..260 {
        let (place, radius) = (anywhere(&canvas, random), random.size(0.3, 1.1));
        let (proud, tilt) = (random.between(0.0, 0.1), any_way(random) * radius * 0.15);
        let (tone, accent, skew) =
            (random.between(0.85, 1.15), random.unit().powi(2), random.between(-0.3, 0.3));
        let axis = Vec2::from_angle(random.between(-0.12, 0.12));
        canvas.stamp(place, axis, Vec2::new(radius, radius * random.between(0.3, 0.7)), |at| {
            let inside = 1.0 - ((at.x + at.y * skew).abs() * 1.3).max(at.y.abs());
            let height = proud + tilt.dot(at) + (inside * 0.6).min(0.06) - 0.06;
            (inside > 0.0).then_some(Texel { height, tone, accent })
        });
    }
    let weathered = canvas.frayed(&rough, 0.025).texels_changed(|x, y, texel| Texel {
        height: texel.height + rough.at(x, y) * 0.006,
        tone: texel.tone * (1.0 + 0.11 * rough.at(y, x)),
        ..texel
    });
    weathered.shaded(0.08, 0.03)
}
