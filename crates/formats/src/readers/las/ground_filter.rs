//! Keeps the returns of a point cloud that are, or may be, the ground.

use crate::FormatError;

/// 12 bytes each.
const MOST_POINTS: usize = 100_000_000;
const GROUND: u8 = 2;
const NOISE: [u8; 2] = [7, 18];

#[derive(Default)]
pub(super) struct GroundFilter {
    /// As stored. Until a ground point comes, all that are not noise.
    pub points: Vec<[i32; 3]>,
    pub is_ground: bool,
}

impl GroundFilter {
    /// Takes a point's record, which is at least as long as its format asks.
    pub fn add(&mut self, record: &[u8], point_format: u8) -> Result<(), FormatError> {
        let (class, is_withheld) = match point_format {
            ..6 => (record[15] & 0x1F, record[15] & 0x80 != 0),
            _ => (record[16], record[15] & 0x04 != 0),
        };
        if is_withheld || NOISE.contains(&class) {
            return Ok(());
        }
        let coordinates = record.as_chunks().0;
        self.extend(&[[0, 1, 2].map(|axis| i32::from_le_bytes(coordinates[axis]))], class == GROUND)
    }

    pub fn extend(&mut self, points: &[[i32; 3]], is_ground: bool) -> Result<(), FormatError> {
        if is_ground && !self.is_ground {
            *self = Self { points: Vec::new(), is_ground };
        }
        if is_ground == self.is_ground {
            if self.points.len() + points.len() > MOST_POINTS
                || self.points.try_reserve(points.len()).is_err()
            {
                let cause = "there are more than 100 million, or than fit in memory; thin them, or cut the file into tiles";
                return Err(FormatError::Ungriddable(cause.into()));
            }
            self.points.extend_from_slice(points);
        }
        Ok(())
    }
}
