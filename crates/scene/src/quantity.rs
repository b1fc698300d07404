//! Numbers as people type them: with a unit, thousands separators, or a word processor's minus sign.

/// Metres in each unit of length.
const LENGTHS: [(&str, f64); 14] = [
    ("mm", 0.001),
    ("cm", 0.01),
    ("m", 1.0),
    ("metre", 1.0),
    ("metres", 1.0),
    ("meter", 1.0),
    ("meters", 1.0),
    ("km", 1000.0),
    ("ft", 0.3048),
    ("foot", 0.3048),
    ("feet", 0.3048),
    ("mi", 1609.344),
    ("mile", 1609.344),
    ("miles", 1609.344),
];

const DEGREES: [&str; 4] = ["°", "deg", "degree", "degrees"];

/// A finite number and whatever unit was written after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    number: f64,
    /// In lower case; empty for a bare number.
    unit: String,
}

impl Quantity {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let end = text.rfind(|each: char| each.is_ascii_digit())? + 1;
        let end = end + usize::from(text[end..].starts_with('.'));
        let number = number(&text[..end])?;
        Some(Self { number, unit: text[end..].trim_start().to_lowercase() })
    }

    /// Whether a word by itself is a unit, as the `m` of `1,400 m` is.
    pub fn is_unit(word: &str) -> bool {
        let lengths = LENGTHS.iter().map(|(name, _)| *name);
        lengths.chain(DEGREES).chain(["%"]).any(|unit| unit.eq_ignore_ascii_case(word))
    }

    /// The number of metres, if a unit of length was written.
    pub fn length(&self) -> Option<f64> {
        LENGTHS.iter().find(|(name, _)| *name == self.unit).map(|(_, metres)| self.number * metres)
    }

    /// The value in a parameter's unit, which a bare number is taken to have. A pure number may be a percentage.
    pub fn in_unit(&self, unit: &str) -> Option<f64> {
        match (unit, self.unit.as_str()) {
            (_, written) if written.is_empty() || written == unit => Some(self.number),
            ("m", _) => self.length(),
            ("°", written) => DEGREES.contains(&written).then_some(self.number),
            ("", "%") => Some(self.number / 100.0),
            _ => None,
        }
    }
}

/// A comma or a space before each group of three digits separates thousands. One other comma is a decimal point.
fn number(text: &str) -> Option<f64> {
    let text = text.replacen(['−', '–'], "-", 1);
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let is_separator = |each: char| each == ',' || each.is_whitespace();
    let plain = match is_grouped(whole, is_separator) {
        true => whole.replace(is_separator, "") + fraction,
        false => text.replacen(',', ".", 1),
    };
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether this could be a whole number with its thousands set apart by such marks.
pub fn is_grouped(word: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = word.trim_start_matches(['+', '-']).split(is_mark);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

#[cfg(test)]
mod tests {
    use super::Quantity;

    #[test]
    fn lengths_are_read_as_they_are_typed_or_not_at_all() {
        let metres = |text| Quantity::parse(text)?.in_unit("m");
        for text in ["1400", "1400m", "1,400 m", "1.4km", " 1,4 KM ", "1\u{202f}400 metres", "1.4e3", "1400."]
        {
            assert_eq!(metres(text), Some(1400.0), "{text}");
        }
        assert_eq!(metres("−1,234,567.5"), Some(-1_234_567.5));
        assert_eq!(metres("1,4e3"), Some(1400.0));
        assert_eq!(metres("0,125"), Some(0.125));
        assert_eq!(metres("1000 ft"), Some(304.8));
        for text in ["", "m", "1 2", "1,2,3", "1.200,5", "12°", "5 kg", "nan", "1e999", "40%", "--1"] {
            assert_eq!(metres(text), None, "{text}");
        }
    }
}
