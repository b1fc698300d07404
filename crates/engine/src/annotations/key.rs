//! A map's scale bar, its note of the contours, the arrow to north, and the land's credit.

use glam::Vec2;

use super::marks::Sheet;

pub(super) const INK: [u8; 4] = [30, 26, 22, 255];
const PAPER: [u8; 4] = [255, 253, 248, 255];
/// From the picture's edge, in the sheet's units.
const INSET: f32 = 34.0;
const LETTERS: f32 = 15.0;

/// In the bottom left corner. `pixel` is in metres, and `interval` that of any contours.
pub(super) fn scale_bar(sheet: &mut Sheet, pixel: f32, interval: f32) {
    let longest = sheet.size.x * 0.22 * pixel;
    let power = 10f32.powi(longest.log10().floor() as i32);
    let digit = [5.0, 2.0].into_iter().find(|digit| digit * power <= longest).unwrap_or(1.0);
    let metres = digit * power;
    let (length, unit) = (metres / pixel, sheet.unit);
    let left =
        Vec2::new(INSET * unit, sheet.size.y - (INSET + if interval > 0.0 { 14.0 } else { 0.0 }) * unit);
    let corners = |from: f32, to: f32| {
        [(from, 0.0), (to, 0.0), (to, -7.0), (from, -7.0)]
            .map(|(along, down)| left + Vec2::new(along * length, down * unit))
    };
    let outline = corners(0.0, 1.0);
    sheet.cased_line(&[&outline[..], &outline[..1]].concat(), 2.2, INK);
    let parts = if digit == 2.0 { 4u8 } else { 5 };
    for part in 0..parts {
        let [from, to] = [part, part + 1].map(|part| f32::from(part) / f32::from(parts));
        sheet.fill(&corners(from, to), if part % 2 == 0 { INK } else { PAPER });
    }
    let (number, name) = if metres < 1000.0 { (metres, "m") } else { (metres / 1000.0, "km") };
    sheet.text("0", left - Vec2::Y * 14.0 * unit, LETTERS, INK);
    let end = format!("{} {name}", (number * 1e3).round() / 1e3);
    sheet.text(&end, left + Vec2::new(length, -14.0 * unit), LETTERS, INK);
    if interval > 0.0 {
        let note = format!("Contours every {interval} m");
        let middle = length.max(sheet.width_of(&note, 13.0) * 0.9) * 0.5;
        sheet.text(&note, left + Vec2::new(middle, 20.0 * unit), 13.0, INK);
    }
}

/// In the bottom right corner. `way` is the unit direction of north in the picture.
pub(super) fn north(sheet: &mut Sheet, way: Vec2) {
    let unit = sheet.unit;
    let middle = sheet.size - (INSET + 22.0) * unit;
    let [tip, left, notch, right] = [(24.0, 0.0), (-18.0, -11.0), (-9.0, 0.0), (-18.0, 11.0)]
        .map(|(ahead, aside)| middle + way.rotate(Vec2::new(ahead, aside)) * unit);
    sheet.cased_line(&[tip, left, notch, right, tip], 2.2, INK);
    sheet.fill(&[tip, left, notch], INK);
    sheet.fill(&[tip, notch, right], PAPER);
    sheet.text("N", middle + (way * 38.0 + Vec2::Y * 6.0) * unit, 18.0, INK);
}

/// In small print along the bottom, between the scale bar and the arrow.
pub(super) fn credit(sheet: &mut Sheet, credit: &str) {
    const SMALL_PRINT: f32 = 8.0;
    let mut lines: Vec<String> = Vec::new();
    for word in credit.split_whitespace() {
        match lines.last_mut() {
            Some(line) if sheet.width_of(line, SMALL_PRINT) < sheet.size.x * 0.46 => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    for (line, up) in lines.iter().rev().zip(1..=20u8) {
        let baseline = sheet.size.y - f32::from(up) * SMALL_PRINT * 1.2 * sheet.unit;
        sheet.text(line, Vec2::new(sheet.size.x * 0.57, baseline), SMALL_PRINT, INK);
    }
}
