//! Paints tracks, labels and a map's key on finished pictures.

use std::rc::Rc;

use ab_glyph::{Font, FontArc, GlyphId, PxScale, ScaleFont, point};
use burysu_engine::{Document, Mark, Painter, quoted};
use burysu_scene::ObjectKind;
use glam::{IVec2, Vec2};

use crate::{CliError, files};

/// Names a font for the letters that the built-in one lacks.
const FONT_VARIABLE: &str = "BURYSU_FONT";

/// The first that has a letter draws it.
#[derive(Clone)]
pub struct Fonts(Vec<FontArc>);

impl Fonts {
    pub fn load() -> Result<Self, CliError> {
        let own =
            FontArc::try_from_slice(include_bytes!("../fonts/Figtree-SemiBold.ttf")).expect("it is a font");
        let mut fonts = vec![own];
        if let Some(path) = std::env::var_os(FONT_VARIABLE).filter(|path| !path.is_empty()) {
            let path = std::path::Path::new(&path);
            let refusal =
                |_| CliError::in_file(path, format!("{FONT_VARIABLE} must name a TrueType or OpenType font"));
            fonts.push(FontArc::try_from_vec(files::read(path)?).map_err(refusal)?);
        }
        Ok(Self(fonts))
    }

    /// Of labels with letters that no font has.
    pub fn warnings(&self, document: &Document) -> Vec<String> {
        let is_missing = |letter: char| !letter.is_whitespace() && self.glyph(letter).1.0 == 0;
        let labels =
            document.objects_of(ObjectKind::Label).filter(|label| label.name.chars().any(is_missing));
        let warning = |name| {
            format!("the font lacks some letters of {name}; set {FONT_VARIABLE} to a font file that has them")
        };
        labels.map(|label| warning(quoted(&label.name))).collect()
    }

    pub fn painter(self) -> Painter {
        Rc::new(move |marks, [left, top, width, height], rgba| {
            let corner = IVec2::new(left as i32, top as i32);
            let mut canvas =
                Canvas { corners: [corner, corner + IVec2::new(width as i32, height as i32)], rgba };
            for mark in marks {
                match mark {
                    Mark::Line { points, width, colour } => canvas.line(points, width * 0.5, *colour),
                    Mark::Fill { points, colour } => canvas.fill(points, *colour),
                    Mark::Text { text, at, size, colour, halo } => {
                        let letters = self.letters(text, Vec2::from(*at), *size);
                        canvas.blend(&letters.widened(size / 8.0), *halo);
                        canvas.blend(&letters, *colour);
                    }
                }
            }
        })
    }

    fn glyph(&self, letter: char) -> (&FontArc, GlyphId) {
        let letter = if letter.is_whitespace() { ' ' } else { letter };
        let mut glyphs = self.0.iter().map(|font| (font, font.glyph_id(letter)));
        glyphs.find(|(_, id)| id.0 != 0).unwrap_or((&self.0[0], GlyphId(0)))
    }

    fn letters(&self, text: &str, middle: Vec2, em: f32) -> Coverage {
        let glyphs = Vec::from_iter(text.chars().map(|letter| {
            let (font, id) = self.glyph(letter);
            // The library scales by the height of a line, and not by the em.
            let scale = PxScale::from(em * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0));
            (font, id, scale, font.as_scaled(scale).h_advance(id))
        }));
        let half = glyphs.iter().map(|(.., advance)| advance).sum::<f32>() * 0.5;
        let reach = Vec2::new(half + em * 0.5, em * 1.3);
        let mut coverage = Coverage::between(middle - reach, middle + reach.with_y(em * 0.6));
        let mut pen = middle.x - half;
        for (font, id, scale, advance) in glyphs {
            if let Some(outline) =
                font.outline_glyph(id.with_scale_and_position(scale, point(pen, middle.y.round())))
            {
                let corner = IVec2::new(outline.px_bounds().min.x as i32, outline.px_bounds().min.y as i32);
                outline.draw(|x, y, share| coverage.cover(corner + IVec2::new(x as i32, y as i32), share));
            }
            pen += advance;
        }
        coverage
    }
}

/// How much of each pixel in a rectangle one mark covers.
#[derive(Clone)]
struct Coverage {
    corner: IVec2,
    size: IVec2,
    shares: Vec<f32>,
}

fn pixels_between(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| IVec2::new(x, y)))
}

impl Coverage {
    fn between(low: Vec2, high: Vec2) -> Self {
        let corner = low.floor().as_ivec2();
        let size = (high.ceil().as_ivec2() - corner).max(IVec2::ZERO);
        Self { corner, size, shares: vec![0.0; size.x as usize * size.y as usize] }
    }

    fn pixels(&self) -> impl Iterator<Item = (IVec2, f32)> {
        let all = pixels_between(self.corner, self.corner + self.size).zip(self.shares.iter().copied());
        all.filter(|&(_, share)| share > 0.0)
    }

    fn cover(&mut self, pixel: IVec2, share: f32) {
        let at = pixel - self.corner;
        if at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all() {
            let own = &mut self.shares[at.y as usize * self.size.x as usize + at.x as usize];
            *own = own.max(share.min(1.0));
        }
    }

    /// Covers what lies within `radius` of a segment.
    fn stroke(&mut self, from: Vec2, to: Vec2, radius: f32) {
        let low = (from.min(to) - radius - 1.0).as_ivec2().max(self.corner);
        let high = (from.max(to) + radius + 2.0).as_ivec2().min(self.corner + self.size);
        for pixel in pixels_between(low, high) {
            let offset = pixel.as_vec2() + 0.5 - from;
            let along = (offset.dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0);
            self.cover(pixel, (radius + 0.5 - offset.distance((to - from) * along)).min(radius * 2.0));
        }
    }

    fn widened(&self, radius: f32) -> Self {
        let mut wider = self.clone();
        // Only the edge of a letter need be gone round.
        for (pixel, share) in self.pixels().filter(|&(_, share)| (0.1..0.999).contains(&share)) {
            let middle = pixel.as_vec2() + 0.5;
            wider.stroke(middle, middle, radius + share - 0.5);
        }
        wider
    }
}

/// A region of a picture.
struct Canvas<'a> {
    corners: [IVec2; 2],
    rgba: &'a mut [u8],
}

impl Canvas<'_> {
    fn blank_round(&self, points: &[[f32; 2]], margin: f32) -> Coverage {
        let points = points.iter().copied().map(Vec2::from);
        let [low, high] = [points.clone().fold(Vec2::MAX, Vec2::min), points.fold(Vec2::MIN, Vec2::max)];
        let [first, end] = self.corners.map(|corner| corner.as_vec2());
        Coverage::between((low - margin).clamp(first, end), (high + margin).clamp(first, end))
    }

    fn line(&mut self, points: &[[f32; 2]], radius: f32, colour: [u8; 4]) {
        let mut coverage = self.blank_round(points, radius + 1.0);
        for (from, to) in points.iter().take(1).chain(points).zip(points) {
            coverage.stroke((*from).into(), (*to).into(), radius);
        }
        self.blend(&coverage, colour);
    }

    fn fill(&mut self, points: &[[f32; 2]], colour: [u8; 4]) {
        let mut coverage = self.blank_round(points, 1.0);
        let corners = || points.iter().copied().map(Vec2::from);
        let sides = Vec::from_iter(corners().zip(corners().cycle().skip(1)));
        let turn = sides.iter().map(|(from, to)| from.perp_dot(*to)).sum::<f32>().signum();
        for pixel in pixels_between(coverage.corner, coverage.corner + coverage.size) {
            let within = |&(from, to): &(Vec2, Vec2)| {
                (to - from).normalize_or_zero().perp_dot(pixel.as_vec2() + 0.5 - from) * turn
            };
            coverage.cover(pixel, sides.iter().map(within).fold(f32::MAX, f32::min) + 0.5);
        }
        self.blend(&coverage, colour);
    }

    fn blend(&mut self, coverage: &Coverage, colour: [u8; 4]) {
        let [first, end] = self.corners;
        for (pixel, share) in coverage.pixels().filter(|(at, _)| at.cmpge(first).all() && at.cmplt(end).all())
        {
            let at = (pixel - first).as_usizevec2();
            let share = share * f32::from(colour[3]) / 255.0;
            for (level, own) in
                self.rgba[(at.y * (end.x - first.x) as usize + at.x) * 4..][..3].iter_mut().zip(colour)
            {
                *level = (f32::from(*level) * (1.0 - share) + f32::from(own) * share + 0.5) as u8;
            }
        }
    }
}
