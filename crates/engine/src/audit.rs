//! An audit's findings, as users and programs read them.

use std::fmt;

use burysu_scatter::{Audit, Fault};
use serde::Serialize;

/// Lengths are in metres and angles in degrees.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct AuditReport {
    ok: bool,
    points: usize,
    missing: usize,
    max_distance: f64,
    off_surface: usize,
    ray_misses: usize,
    min_spacing: Option<f64>,
    median_spacing: Option<f64>,
    /// Points by the distance to their nearest neighbour, in bins an eighth of the median wide. The last has no end.
    histogram: Vec<usize>,
    too_close: usize,
    max_normal_error: f64,
    wrong_normal: usize,
    too_steep: usize,
    zero_density: usize,
    /// The gap between float32 values, where it is wider than the tolerance.
    coarse_float32: Option<f64>,
    /// The first few, counted from 0.
    offenders: Vec<usize>,
}

impl AuditReport {
    pub fn of(audit: &Audit, points: usize) -> Self {
        let [off_surface, too_close, wrong_normal, too_steep, zero_density] =
            Fault::ALL.map(|fault| audit.with_fault(fault).count());
        Self {
            ok: audit.passed(),
            points,
            missing: audit.missing,
            max_distance: audit.max_distance,
            off_surface,
            ray_misses: audit.ray_misses,
            min_spacing: audit.neighbours.as_ref().map(|neighbours| neighbours.minimum),
            median_spacing: audit.neighbours.as_ref().map(|neighbours| neighbours.median),
            histogram: audit.neighbours.iter().flat_map(|neighbours| neighbours.histogram.counts).collect(),
            too_close,
            max_normal_error: audit.max_normal_error,
            wrong_normal,
            too_steep,
            zero_density,
            coarse_float32: audit.coarse_float32,
            offenders: audit.offenders().take(100).collect(),
        }
    }

    /// What was broken, if anything.
    pub fn breach(&self) -> Option<String> {
        let faults = [
            (self.missing, "missing"),
            (self.off_surface, "off the surface"),
            (self.too_close, "too close to a neighbour"),
            (self.wrong_normal, "with a wrong normal"),
            (self.too_steep, "on too steep a slope"),
            (self.zero_density, "where the density is 0"),
        ];
        let found =
            faults.iter().filter(|(count, _)| *count > 0).map(|(count, fault)| format!("{count} {fault}"));
        (!self.ok).then(|| format!("of {} points: {}", self.points, Vec::from_iter(found).join(", ")))
    }
}

impl fmt::Display for AuditReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "{} points {}",
            self.points,
            if self.ok { "keep the contract" } else { "break the contract" }
        )?;
        let millimetres = self.max_distance * 1000.0;
        writeln!(
            out,
            "contact  at most {millimetres:.3} mm away; {} off the surface; {} ray misses",
            self.off_surface, self.ray_misses
        )?;
        if let (Some(least), Some(median)) = (self.min_spacing, self.median_spacing) {
            writeln!(
                out,
                "spacing  at least {least:.4} m, median {median:.4} m; {} too close",
                self.too_close
            )?;
        }
        write!(out, "normals  at most {:.3}° out; {} wrong", self.max_normal_error, self.wrong_normal)?;
        match self.coarse_float32 {
            Some(gap) => write!(
                out,
                "\nfloat32 steps by {:.2} mm this far from the origin, and cannot hold the tolerance",
                gap * 1000.0
            ),
            None => Ok(()),
        }
    }
}
