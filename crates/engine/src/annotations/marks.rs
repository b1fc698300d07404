//! A list of things to draw over a picture.

use std::rc::Rc;

use burysu_scene::Colour;
use glam::Vec2;
use schemars::JsonSchema;
use serde::Serialize;

/// Places and sizes are in pixels from the picture's top left corner, and colours are sRGB and alpha.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Mark {
    /// With round ends and bends. One point makes a dot.
    Line { points: Vec<[f32; 2]>, width: f32, colour: [u8; 4] },
    /// A convex outline, filled.
    Fill { points: Vec<[f32; 2]>, colour: [u8; 4] },
    /// `at` is the middle of its baseline, and `size` the height of its em. The halo reaches an eighth of that.
    Text { text: String, at: [f32; 2], size: f32, colour: [u8; 4], halo: [u8; 4] },
}

/// Draws marks on a region of a picture, given as its left, top, width and height, whose RGBA pixels follow.
pub type Painter = Rc<dyn Fn(&[Mark], [u32; 4], &mut [u8])>;

/// The marks of one picture, in the making.
pub(super) struct Sheet {
    pub marks: Vec<Mark>,
    pub size: Vec2,
    /// Everything is measured in these, so that a poster looks like its preview.
    pub unit: f32,
    /// Two corners of each piece of text.
    taken: Vec<[Vec2; 2]>,
}

pub(super) fn solid(colour: Colour) -> [u8; 4] {
    let [_, red, green, blue] = colour.0.to_be_bytes();
    [red, green, blue, 255]
}

/// Pale round what is dark, and dark round what is pale.
fn halo_of([red, green, blue, _]: [u8; 4]) -> [u8; 4] {
    let is_pale = 2 * u32::from(red) + 7 * u32::from(green) + u32::from(blue) > 1500;
    if is_pale { [20, 18, 16, 170] } else { [255, 253, 248, 170] }
}

impl Sheet {
    pub fn new(size: Vec2) -> Self {
        /// Along the picture's longer side.
        const UNITS: f32 = 1300.0;
        Self { marks: Vec::new(), size, unit: size.max_element() / UNITS, taken: Vec::new() }
    }

    pub fn line(&mut self, points: &[Vec2], units: f32, colour: [u8; 4]) {
        let points = points.iter().map(Vec2::to_array).collect();
        self.marks.push(Mark::Line { points, width: units * self.unit, colour });
    }

    /// Over a wider one, so that it shows on any ground.
    pub fn cased_line(&mut self, points: &[Vec2], units: f32, colour: [u8; 4]) {
        self.line(points, units + 2.2, halo_of(colour));
        self.line(points, units, colour);
    }

    pub fn fill(&mut self, points: &[Vec2], colour: [u8; 4]) {
        self.marks.push(Mark::Fill { points: points.iter().map(Vec2::to_array).collect(), colour });
    }

    /// In pixels. It errs on the wide side, since only the painter knows the font.
    pub fn width_of(&self, text: &str, units: f32) -> f32 {
        let ems = |letter: char| match letter {
            '\u{2e80}'.. => 1.0,
            _ if letter.is_uppercase() => 0.72,
            _ => 0.54,
        };
        text.chars().map(ems).sum::<f32>() * units * self.unit
    }

    /// It is made smaller if the picture is too narrow for it.
    pub fn text(&mut self, text: &str, at: Vec2, units: f32, colour: [u8; 4]) {
        let units = units * (self.size.x * 0.96 / self.width_of(text, units)).min(1.0);
        let (size, half) = (units * self.unit, self.width_of(text, units) * 0.5);
        let at = at.with_x(at.x.min(self.size.x - half).max(half));
        self.taken.push([at - Vec2::new(half, size * 0.85), at + Vec2::new(half, size * 0.3)]);
        self.marks.push(Mark::Text {
            text: text.to_owned(),
            at: at.into(),
            size,
            colour,
            halo: halo_of(colour),
        });
    }

    /// How many pieces of text a rectangle meets.
    pub fn clashes(&self, [low, high]: [Vec2; 2]) -> usize {
        self.taken.iter().filter(|[least, most]| least.cmplt(high).all() && most.cmpgt(low).all()).count()
    }
}
