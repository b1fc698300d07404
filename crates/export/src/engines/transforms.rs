//! A table of plants. It holds only numbers.

use std::fmt::Write;

use glam::{DVec3, Vec3};

use super::GameEngine;
use crate::Plant;

pub(super) fn write<E: GameEngine>(plants: &[Plant], centre: DVec3) -> String {
    let mut text = String::from("x,y,z,qx,qy,qz,qw,scale\n");
    for Plant { position, turn, scale } in plants {
        let DVec3 { x, y, z } = E::to_engine(position.as_dvec3() + centre);
        // Rounded first, since the shortest spelling of a number is quicker to write than a fixed one, and shorter.
        let [x, y, z] = [x, y, z].map(|length| (length * 1e4).round() / 1e4);
        let [qx, qy, qz, qw] = E::turn(*turn).to_array().map(|part| (part * 1e5).round() / 1e5 + 0.0);
        let _ = writeln!(text, "{x},{y},{z},{qx},{qy},{qz},{qw},{scale}");
    }
    text
}

/// The positions, measured from the centre. A line that is not eight numbers is left out.
pub(super) fn read<E: GameEngine>(text: &str, centre: DVec3) -> Vec<Vec3> {
    let position = |line: &str| {
        let mut fields =
            line.split(',').map(|field| field.parse().ok().filter(|number: &f64| number.is_finite()));
        let position = DVec3::new(fields.next()??, fields.next()??, fields.next()??);
        (fields.flatten().count() == 5).then(|| (E::from_engine(position) - centre).as_vec3())
    };
    text.lines().skip(1).filter_map(position).collect()
}
