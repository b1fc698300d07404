//! Macros that turn one declaration into a struct, its validation, its JSON and its schema.

use serde_json::{Map, Value, json};

use crate::error::{SceneError, unknown};
use crate::parameter::Parameter;

/// A struct of parameters, reached by name.
pub trait Parameters {
    fn declared(&self) -> &'static [Parameter];
    fn get(&self, name: &str) -> Option<Value>;
    fn set(&mut self, name: &str, value: &Value) -> Result<(), SceneError>;
    fn reset(&mut self);

    fn set_all(&mut self, values: &Map<String, Value>) -> Result<(), SceneError> {
        values.iter().try_for_each(|(name, value)| self.set(name, value))
    }

    fn values(&self) -> Map<String, Value> {
        self.declared().iter().filter_map(|each| Some((each.name.to_owned(), self.get(each.name)?))).collect()
    }
}

/// An enum of groups of parameters, such as what a stage does.
pub trait Kinds: Copy + Sized {
    /// What one kind is called in messages.
    const NOUN: &'static str;

    /// One of each, with the values that a newly added one has.
    fn all() -> Vec<Self>;
    fn word(&self) -> &'static str;
    fn help(&self) -> &'static str;
    fn parameters(&self) -> &dyn Parameters;
    fn parameters_mut(&mut self) -> &mut dyn Parameters;

    fn from_word(word: &str) -> Result<Self, SceneError> {
        let all = Self::all();
        let found = all.iter().find(|each| each.word().eq_ignore_ascii_case(word));
        found.copied().ok_or_else(|| unknown(Self::NOUN, word, all.iter().map(|each| each.word())))
    }
}

pub(crate) fn unknown_parameter(group: &str, name: &str, declared: &[Parameter]) -> SceneError {
    unknown(&format!("{group} parameter"), name, declared.iter().map(|each| each.name))
}

pub(crate) fn schema(help: &str, declared: &[Parameter]) -> schemars::Schema {
    let properties: Map<_, _> = declared.iter().map(|each| (each.name.to_owned(), each.schema())).collect();
    // A parameter that is left out takes its default.
    let schema = json!({
        "type": "object",
        "description": help,
        "properties": properties,
        "required": [],
        "additionalProperties": false,
    });
    schema.try_into().unwrap_or_default()
}

/// Declares a group of parameters: `/// help` then `name: Type = default, limits;` for each.
macro_rules! parameters {
    (
        $(#[doc = $help:literal])+
        pub struct $Name:ident as $word:literal {
            $($(#[doc = $field_help:literal])+ $field:ident: $Type:ty = $default:expr, $limits:expr;)*
        }
    ) => {
        $(#[doc = $help])+
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $Name {
            $($(#[doc = $field_help])+ pub $field: $Type,)*
        }

        impl $Name {
            pub const WORD: &str = $word;
            pub(crate) const HELP: &str = concat!($($help),+).trim_ascii();
            pub(crate) const DECLARED: &[$crate::Parameter] = &[$($crate::Parameter {
                name: stringify!($field),
                help: concat!($($field_help),+).trim_ascii(),
                kind: <$Type as $crate::value::Field>::KIND,
                options: <$Type as $crate::value::Field>::OPTIONS,
                ..$limits
            }),*];
        }

        #[allow(clippy::derivable_impls, reason = "most groups' defaults are not zero")]
        impl Default for $Name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        #[allow(unused_variables, reason = "a group may have no parameters")]
        impl $crate::declare::Parameters for $Name {
            fn declared(&self) -> &'static [$crate::Parameter] {
                Self::DECLARED
            }

            fn get(&self, name: &str) -> Option<serde_json::Value> {
                $(if name == stringify!($field) {
                    return Some($crate::value::Field::to_json(&self.$field));
                })*
                None
            }

            fn set(&mut self, name: &str, value: &serde_json::Value) -> Result<(), $crate::SceneError> {
                $(if name == stringify!($field) {
                    let parameter = Self::DECLARED.iter().find(|each| each.name == name).expect("declared above");
                    self.$field = $crate::value::read(value, parameter, $word)?;
                    return Ok(());
                })*
                Err($crate::declare::unknown_parameter($word, name, Self::DECLARED))
            }

            fn reset(&mut self) {
                *self = Self::default();
            }
        }

        impl serde::Serialize for $Name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::declare::Parameters::values(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $Name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let values = serde_json::Map::deserialize(deserializer)?;
                let mut group = Self::default();
                $crate::declare::Parameters::set_all(&mut group, &values).map_err(serde::de::Error::custom)?;
                Ok(group)
            }
        }

        impl schemars::JsonSchema for $Name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($Name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $crate::declare::schema(Self::HELP, Self::DECLARED)
            }
        }
    };
}

/// Declares an enum that a parameter can choose from: `Variant = "word",` for each.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $Name:ident { $($(#[$variant_meta:meta])* $Variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        pub enum $Name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $Variant,)+
        }

        impl $Name {
            pub const WORDS: &[&str] = &[$($word),+];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            pub fn from_word(word: &str) -> Option<Self> {
                [$(Self::$Variant),+].into_iter().find(|each| each.word().eq_ignore_ascii_case(word))
            }
        }

        impl $crate::value::Field for $Name {
            const KIND: $crate::Kind = $crate::Kind::Choice;
            const OPTIONS: &'static [&'static str] = Self::WORDS;

            fn to_json(&self) -> serde_json::Value {
                self.word().into()
            }

            fn from_json(value: &serde_json::Value, _: &$crate::Parameter) -> Option<Self> {
                Self::from_word(value.as_str()?)
            }
        }
    };
}

/// Declares an enum of [`Kinds`]: `Variant(Group),` for each. `{ name: value }` after it is what a newly added one
/// has in place of a default.
macro_rules! kinds {
    (
        $(#[$meta:meta])*
        pub enum $Name:ident as $noun:literal {
            $($Variant:ident($Group:ident) $({ $($field:ident: $value:expr),* })?,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum $Name {
            $($Variant($Group),)+
        }

        impl $crate::declare::Kinds for $Name {
            const NOUN: &'static str = $noun;

            #[allow(clippy::needless_update, reason = "a group may have no parameters")]
            fn all() -> Vec<Self> {
                vec![$(Self::$Variant($Group { $($($field: $value,)*)? ..$Group::default() })),+]
            }

            fn word(&self) -> &'static str {
                match self {
                    $(Self::$Variant(_) => $Group::WORD,)+
                }
            }

            fn help(&self) -> &'static str {
                match self {
                    $(Self::$Variant(_) => $Group::HELP,)+
                }
            }

            fn parameters(&self) -> &dyn $crate::declare::Parameters {
                match self {
                    $(Self::$Variant(group) => group,)+
                }
            }

            fn parameters_mut(&mut self) -> &mut dyn $crate::declare::Parameters {
                match self {
                    $(Self::$Variant(group) => group,)+
                }
            }
        }
    };
}
