//! The types that a parameter can have, and how each is checked and written.

use serde_json::Value;

use crate::error::{SceneError, quoted, unknown};
use crate::moment::Moment;
use crate::parameter::{Kind, Parameter};
use crate::{ItemId, Level, ObjectId, Quantity};

/// A parameter's Rust type.
pub(crate) trait Field: Sized {
    const KIND: Kind;
    const OPTIONS: &'static [&'static str] = &[];

    fn to_json(&self) -> Value;

    /// `None` if the value is not one that the parameter accepts.
    fn from_json(value: &Value, parameter: &Parameter) -> Option<Self>;
}

pub(crate) fn read<T: Field>(value: &Value, parameter: &Parameter, group: &str) -> Result<T, SceneError> {
    T::from_json(value, parameter).ok_or_else(|| {
        let name = format!("{group}.{}", parameter.name);
        let words = parameter.options.iter().copied().chain(parameter.named.iter().map(|(word, _)| *word));
        let refusal = |shown: &str| SceneError::BadValue {
            subject: name.clone(),
            value: shown.to_owned(),
            accepts: parameter.accepts(),
        };
        match value {
            Value::String(word) if is_word(word) && words.clone().next().is_some() => {
                unknown(&name, word, words)
            }
            Value::String(text) => refusal(&quoted(text)),
            Value::Null => refusal("null or NaN"),
            Value::Array(_) | Value::Object(_) => refusal("a list or an object"),
            plain => refusal(&plain.to_string()),
        }
    })
}

/// Letters, but not `nan` or `inf`, which deserve to hear the range.
fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.parse::<f64>().is_err()
}

/// The shortest decimal that stands for an `f32`: 0.3, where a plain cast gives 0.30000001192092896.
pub fn tidy(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::NAN)
}

/// To two significant digits.
pub fn roughly(value: f32) -> f32 {
    format!("{value:.1e}").parse().unwrap_or(value)
}

fn number_in_range(value: &Value, parameter: &Parameter) -> Option<f64> {
    let number = match value {
        Value::String(text) => match parameter.named.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            Some((_, number)) => *number,
            None => Quantity::parse(text)?.in_unit(parameter.unit)?,
        },
        other => other.as_f64()?,
    };
    // Adding zero turns -0 into 0, so that equal documents have equal bytes.
    (parameter.range[0]..=parameter.range[1]).contains(&number).then_some(number + 0.0)
}

impl Field for f32 {
    const KIND: Kind = Kind::Number;

    fn to_json(&self) -> Value {
        tidy(*self).into()
    }

    fn from_json(value: &Value, parameter: &Parameter) -> Option<Self> {
        number_in_range(value, parameter).map(|number| number as f32)
    }
}

impl Field for u32 {
    const KIND: Kind = Kind::Integer;

    fn to_json(&self) -> Value {
        (*self).into()
    }

    fn from_json(value: &Value, parameter: &Parameter) -> Option<Self> {
        number_in_range(value, parameter).filter(|number| number.fract() == 0.0).map(|number| number as u32)
    }
}

impl Field for bool {
    const KIND: Kind = Kind::Toggle;

    fn to_json(&self) -> Value {
        (*self).into()
    }

    fn from_json(value: &Value, _: &Parameter) -> Option<Self> {
        match value.as_str().map(str::to_lowercase).as_deref() {
            Some("on" | "true" | "yes") => Some(true),
            Some("off" | "false" | "no") => Some(false),
            _ => value.as_bool(),
        }
    }
}

/// An sRGB colour, `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32);

impl Colour {
    pub const WHITE: Self = Self(0xffffff);

    /// The sRGB level of one channel in linear light.
    pub fn level_of(linear: f32) -> u8 {
        let encoded =
            if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
        (encoded * 255.0 + 0.5) as u8
    }

    /// `share` of the way to another, level by level.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let [own, other] = [self, other].map(|colour| colour.0.to_be_bytes().map(f32::from));
        Self(u32::from_be_bytes(std::array::from_fn(|at| {
            (own[at] + (other[at] - own[at]) * share + 0.5) as u8
        })))
    }

    /// Red, green and blue in linear light.
    pub fn linear(self) -> [f32; 3] {
        [16, 8, 0].map(|shift| {
            let encoded = ((self.0 >> shift) & 0xff) as f32 / 255.0;
            if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
        })
    }
}

impl Field for Colour {
    const KIND: Kind = Kind::Colour;

    fn to_json(&self) -> Value {
        format!("#{:06x}", self.0).into()
    }

    fn from_json(value: &Value, _: &Parameter) -> Option<Self> {
        let digits = value.as_str()?.strip_prefix('#')?;
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).map(Colour)
    }
}

impl Field for Level {
    const KIND: Kind = Kind::Level;

    fn to_json(&self) -> Value {
        match self {
            Self::Fraction(fraction) => fraction.to_json(),
            Self::Metres(metres) => format!("{metres}m").into(),
        }
    }

    fn from_json(value: &Value, parameter: &Parameter) -> Option<Self> {
        if let Some(fraction) = f32::from_json(value, parameter) {
            return Some(Self::Fraction(fraction));
        }
        // A bare number that cannot be a fraction is metres.
        let written = value.as_str().and_then(Quantity::parse);
        let metres = written.map_or(value.as_f64(), |quantity| quantity.in_unit("m"))? as f32;
        (metres.abs() <= Self::FARTHEST_METRES).then_some(Self::Metres(metres + 0.0))
    }
}

impl Field for Option<Moment> {
    const KIND: Kind = Kind::Moment;

    fn to_json(&self) -> Value {
        self.map(|moment| moment.to_string()).into()
    }

    fn from_json(value: &Value, _: &Parameter) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            Value::String(word) if word.eq_ignore_ascii_case("none") => Some(None),
            other => Moment::parse(other.as_str()?).map(Some),
        }
    }
}

/// One of a terrain's masks, or none.
pub type MaskRef = Option<ItemId>;

impl Field for MaskRef {
    const KIND: Kind = Kind::Mask;

    fn to_json(&self) -> Value {
        self.map(|id| id.0).into()
    }

    fn from_json(value: &Value, _: &Parameter) -> Option<Self> {
        Some(reference(value, '@')?.map(ItemId))
    }
}

/// Something drawn on the land, or none.
pub type FeatureRef = Option<ObjectId>;

impl Field for FeatureRef {
    const KIND: Kind = Kind::Feature;

    fn to_json(&self) -> Value {
        self.map(|id| id.0).into()
    }

    fn from_json(value: &Value, _: &Parameter) -> Option<Self> {
        Some(reference(value, '#')?.map(ObjectId))
    }
}

/// An id, with or without its sign, or `Some(None)` for none.
fn reference(value: &Value, sign: char) -> Option<Option<u32>> {
    match value {
        Value::Null => Some(None),
        Value::String(word) if word.eq_ignore_ascii_case("none") => Some(None),
        Value::String(word) => word.strip_prefix(sign).unwrap_or(word).parse().ok().map(Some),
        other => other.as_u64()?.try_into().ok().map(Some),
    }
}
