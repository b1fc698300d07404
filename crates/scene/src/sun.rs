//! Where the sun stands over a place on Earth, by the low-accuracy formulas of Meeus (1998, "Astronomical Algorithms",
//! chapters 12, 13, 16 and 25), which are good to about 0.01°.

use crate::moment::Moment;

/// In degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SunPosition {
    /// Clockwise from true north.
    pub azimuth: f64,
    /// As it is seen: the air lifts a setting sun by its own width.
    pub elevation: f64,
}

impl SunPosition {
    pub fn at(moment: Moment, latitude: f64, longitude: f64) -> Self {
        /// Noon on 1 January 2000, in days since 1970.
        const EPOCH: f64 = 10_957.5;
        let sin = |degrees: f64| libm::sin(degrees.to_radians());
        let cos = |degrees: f64| libm::cos(degrees.to_radians());
        let days = moment.seconds as f64 / 86_400.0 - EPOCH;
        let centuries = days / 36_525.0;

        let anomaly = 357.529_11 + 35_999.050_29 * centuries;
        let centre = (1.914_602 - 0.004_817 * centuries) * sin(anomaly)
            + 0.019_993 * sin(2.0 * anomaly)
            + 0.000_289 * sin(3.0 * anomaly);
        let node = 125.04 - 1934.136 * centuries;
        let ecliptic = 280.466_46 + 36_000.769_83 * centuries + centre - 0.005_69 - 0.004_78 * sin(node);
        let obliquity = 23.439_291 - 0.013_004_2 * centuries + 0.002_56 * cos(node);
        let ascension = libm::atan2(cos(obliquity) * sin(ecliptic), cos(ecliptic)).to_degrees();
        let declination = libm::asin(sin(obliquity) * sin(ecliptic)).to_degrees();

        let hour_angle = 280.460_618_37 + 360.985_647_366_29 * days + longitude - ascension;
        let east = -cos(declination) * sin(hour_angle);
        let north = sin(declination) * cos(latitude) - cos(declination) * cos(hour_angle) * sin(latitude);
        let up = sin(declination) * sin(latitude) + cos(declination) * cos(hour_angle) * cos(latitude);
        let elevation = libm::atan2(up, libm::hypot(east, north)).to_degrees();
        Self {
            azimuth: libm::atan2(east, north).to_degrees().rem_euclid(360.0),
            elevation: (elevation + refraction(elevation)).min(90.0),
        }
    }
}

/// Saemundsson's formula, in degrees. Once the sun has set it fades out, so that a film of dusk does not jump.
fn refraction(elevation: f64) -> f64 {
    const SET: f64 = -0.83;
    let seen = elevation.max(SET);
    let minutes = 1.02 / libm::tan((seen + 10.3 / (seen + 5.11)).to_radians());
    minutes / 60.0 * (1.0 + (elevation - SET) / 2.0).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_worked_example_of_the_solar_position_algorithm() {
        // Reda and Andreas (2008), NREL/TP-560-34302, table A5.1.
        let sun = SunPosition::at(Moment::parse("2003-10-17T12:30:30-07:00").unwrap(), 39.742_476, -105.1786);
        assert!((sun.azimuth - 194.340_24).abs() < 0.01, "{sun:?}");
        assert!((90.0 - sun.elevation - 50.111_62).abs() < 0.01, "{sun:?}");
    }
}
