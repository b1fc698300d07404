//! Sets labels over their places, clear of each other.

use burysu_scene::Label;
use glam::Vec2;

use super::marks::{Sheet, solid};

/// In the sheet's units.
const LETTERS: f32 = 19.0;
const TITLE_LETTERS: f32 = 42.0;
/// The lengths of leader that are tried, the best first. Those below 0 run down.
const LEADERS: [f32; 10] = [46.0, 74.0, 102.0, 130.0, 160.0, 190.0, 22.0, -40.0, -72.0, -104.0];

/// One under another, at the top.
pub(super) fn titles<'a>(sheet: &mut Sheet, titles: impl Iterator<Item = (&'a str, Label)>) {
    let mut down = 16.0;
    for (text, label) in titles {
        let letters = TITLE_LETTERS * label.size;
        sheet.text(
            text,
            Vec2::new(sheet.size.x * 0.5, (down + letters) * sheet.unit),
            letters,
            solid(label.colour),
        );
        down += letters * 1.3;
    }
}

/// `second` is a smaller line under its name.
pub(super) fn label(sheet: &mut Sheet, name: &str, second: Option<&str>, label: Label, place: Vec2) {
    let (unit, letters, colour) = (sheet.unit, LETTERS * label.size, solid(label.colour));
    let half =
        sheet.width_of(name, letters).max(sheet.width_of(second.unwrap_or_default(), letters * 0.75)) * 0.5;
    let height = letters * if second.is_some() { 2.15 } else { 1.2 } * unit;
    let middle = place.x.min(sheet.size.x - half).max(half);
    let top = |leader: f32| place.y - leader * unit - if leader > 0.0 { height } else { 0.0 };
    let faults = |&leader: &f32| {
        let corners = [Vec2::new(middle - half, top(leader)), Vec2::new(middle + half, top(leader) + height)];
        let end = place - Vec2::Y * leader * unit;
        let is_cut_off = corners[0].y < 0.0 || corners[1].y > sheet.size.y;
        usize::from(is_cut_off) * 100
            + sheet.clashes(corners) * 10
            + sheet.clashes([place.min(end), place.max(end)])
    };
    let leader = LEADERS.into_iter().min_by_key(faults).unwrap_or_default();
    sheet.cased_line(&[place, place - Vec2::Y * leader * unit], 1.3, colour);
    sheet.cased_line(&[place], 6.0, colour);
    let baseline = Vec2::new(middle, top(leader) + letters * 0.88 * unit);
    sheet.text(name, baseline, letters, colour);
    if let Some(second) = second {
        sheet.text(second, baseline + Vec2::Y * letters * 0.95 * unit, letters * 0.75, colour);
    }
}
