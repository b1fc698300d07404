//! What is known about one parameter. Validation, schema, help, sliders and the reference all read this.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

/// The type of a parameter's value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Number,
    Integer,
    Toggle,
    Choice,
    /// An sRGB colour written `#rrggbb`.
    Colour,
    /// A fraction of the land's range, or a true altitude written `120m`.
    Level,
    /// The id of one of the terrain's masks, or null.
    Mask,
    /// The id of an object that is drawn on the land, or null.
    Feature,
    /// A date and a time with its offset from UTC, or null.
    Moment,
}

/// One parameter's declaration.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Parameter {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// Empty for a pure number.
    pub unit: &'static str,
    /// Values outside this are refused.
    pub range: [f64; 2],
    /// The part of the range that a slider offers.
    pub slider: [f64; 2],
    /// Whether a slider should move in ratios instead of steps.
    pub logarithmic: bool,
    /// Words that stand for numbers.
    pub named: &'static [(&'static str, f64)],
    /// The words that a choice accepts.
    pub options: &'static [&'static str],
    /// Stored with the document, but not offered as a control.
    pub hidden: bool,
    /// Stored as the scene's Y, but typed and shown as a true altitude, which differs where land is exaggerated.
    pub altitude: bool,
}

/// A number between two hard limits.
pub(crate) const fn within(min: f64, max: f64) -> Parameter {
    Parameter {
        name: "",
        help: "",
        kind: Kind::Number,
        unit: "",
        range: [min, max],
        slider: [min, max],
        logarithmic: false,
        named: &[],
        options: &[],
        hidden: false,
        altitude: false,
    }
}

pub(crate) const FRACTION: Parameter = within(0.0, 1.0);
/// For toggles, choices and colours, whose type is their only limit.
pub(crate) const ANY: Parameter = within(0.0, 0.0);
pub(crate) const BEARING: Parameter = within(-360.0, 360.0).slider(0.0, 360.0).unit("°");
pub(crate) const SLOPE: Parameter = within(0.0, 90.0).unit("°");
pub(crate) const ALTITUDE: Parameter = within(-40_000.0, 40_000.0).slider(-500.0, 4000.0).unit("m");
/// From the terrain's middle.
pub(crate) const OFFSET: Parameter = within(-1e9, 1e9).slider(-6000.0, 6000.0).unit("m");
pub(crate) const SEED: Parameter = within(0.0, u32::MAX as f64).slider(0.0, 9999.0);

/// The version of a stage's algorithm, which keeps saved land where it was when a kernel is retuned.
pub(crate) const fn versions_up_to(newest: u32) -> Parameter {
    within(1.0, newest as f64).hidden()
}

impl Parameter {
    pub(crate) const fn slider(mut self, min: f64, max: f64) -> Self {
        self.slider = [min, max];
        self
    }

    pub(crate) const fn logarithmic(mut self) -> Self {
        self.logarithmic = true;
        self
    }

    pub(crate) const fn unit(mut self, unit: &'static str) -> Self {
        self.unit = unit;
        self
    }

    pub(crate) const fn named(mut self, named: &'static [(&'static str, f64)]) -> Self {
        self.named = named;
        self
    }

    pub(crate) const fn hidden(mut self) -> Self {
        self.hidden = true;
        self
    }

    pub(crate) const fn altitude(mut self) -> Self {
        self.altitude = true;
        self
    }

    /// What the parameter accepts, for help and error messages.
    pub fn accepts(&self) -> String {
        let [min, max] = self.range;
        let gap = if self.unit.starts_with(char::is_alphabetic) { " " } else { "" };
        let mut text = match self.kind {
            Kind::Number => format!("{min} to {max}{gap}{}", self.unit),
            Kind::Integer => format!("a whole number from {min} to {max}"),
            Kind::Toggle => "on or off".to_owned(),
            Kind::Choice => self.options.join(", "),
            Kind::Colour => "a colour written #rrggbb".to_owned(),
            Kind::Level => format!("{min} to {max} of the land's range, or an altitude such as 1400m"),
            Kind::Feature => "something drawn on the land, such as #4, or none".to_owned(),
            Kind::Moment => {
                "a date from 1800 to 2200 and a time with its offset from UTC, such as 2026-06-21T18:00-06:00"
                    .to_owned()
            }
            Kind::Mask => "a mask, such as @11, or none".to_owned(),
        };
        if !self.named.is_empty() {
            let names: Vec<&str> = self.named.iter().map(|(name, _)| *name).collect();
            text += &format!(", or {}", names.join(", "));
        }
        text
    }

    pub(crate) fn schema(&self) -> Value {
        let [minimum, maximum] = self.range;
        let number = |kind| json!({ "type": kind, "minimum": minimum, "maximum": maximum });
        let mut schema = match self.kind {
            Kind::Number => number("number"),
            Kind::Integer => number("integer"),
            Kind::Toggle => json!({ "type": "boolean" }),
            Kind::Choice => json!({ "type": "string", "enum": self.options }),
            Kind::Colour => json!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }),
            Kind::Level => json!({ "anyOf": [number("number"), { "type": "string", "pattern": "m$" }] }),
            Kind::Moment => json!({ "type": ["string", "null"] }),
            Kind::Mask | Kind::Feature => json!({ "type": ["integer", "null"], "minimum": 1 }),
        };
        schema["description"] = self.help.into();
        schema
    }
}
