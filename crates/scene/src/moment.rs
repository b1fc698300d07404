//! A date and a time of day, on a clock with a known offset from UTC.

use std::fmt;
use std::ops::RangeInclusive;

const DAY: i64 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// Since 1970 began, in UTC.
    pub seconds: i64,
    /// How many minutes the clock is ahead of UTC.
    pub offset: i32,
}

impl Moment {
    /// Those in which the sun's formulas hold.
    pub const YEARS: RangeInclusive<i64> = 1800..=2200;

    /// From `2026-06-21T18:00-06:00`. It may have seconds, a space for the `T`, and `Z` or whole hours as its offset.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_uppercase().replace(['−', '–'], "-");
        let (date, time) = text.split_once(['T', ' '])?;
        let (clock, zone) = time.split_at(time.find(['+', '-', 'Z', 'U'])?);
        let [year, month, day] = numbers(date, '-')?[..] else { return None };
        let (hour, minute, second) = match numbers(clock.trim(), ':')?[..] {
            [hour, minute] => (hour, minute, 0),
            [hour, minute, second] => (hour, minute, second),
            _ => return None,
        };
        let offset = match zone.trim_start_matches("UTC").split_at_checked(1) {
            None | Some(("Z", "")) => 0,
            Some((sign @ ("+" | "-"), digits)) => {
                let minutes = match numbers(digits, ':')?[..] {
                    [packed] if digits.len() == 4 => packed / 100 * 60 + packed % 100,
                    [hours] => hours * 60,
                    [hours, minutes @ 0..60] => hours * 60 + minutes,
                    _ => return None,
                };
                if sign == "-" { -minutes } else { minutes }
            }
            _ => return None,
        };
        let days = days_from_civil(year, month, day);
        let is_real = Self::YEARS.contains(&year) && civil_from_days(days) == [year, month, day];
        (is_real && hour < 24 && minute < 60 && second < 60 && offset.abs() <= 15 * 60).then_some(Self {
            seconds: days * DAY + hour * 3600 + (minute - offset) * 60 + second,
            offset: offset as i32,
        })
    }

    pub fn after(self, seconds: i64) -> Self {
        Self { seconds: self.seconds + seconds, ..self }
    }

    /// The start of its day, by its own clock.
    pub fn midnight(self) -> Self {
        self.after(-self.on_its_clock().rem_euclid(DAY))
    }

    fn on_its_clock(self) -> i64 {
        self.seconds + i64::from(self.offset) * 60
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [year, month, day] = civil_from_days(self.on_its_clock().div_euclid(DAY));
        let second = self.on_its_clock().rem_euclid(DAY);
        write!(formatter, "{year}-{month:02}-{day:02}T{:02}:{:02}", second / 3600, second / 60 % 60)?;
        if second % 60 != 0 {
            write!(formatter, ":{:02}", second % 60)?;
        }
        let sign = if self.offset < 0 { '-' } else { '+' };
        write!(formatter, "{sign}{:02}:{:02}", self.offset.abs() / 60, self.offset.abs() % 60)
    }
}

fn numbers(text: &str, separator: char) -> Option<Vec<i64>> {
    text.split(separator).map(|digits| digits.parse::<u16>().ok().map(i64::from)).collect()
}

/// Days since 1970. Years are counted from March, so that the leap day comes last.
fn days_from_civil(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 719_469
}

fn civil_from_days(days: i64) -> [i64; 3] {
    let guess = 1970 + (days * 400).div_euclid(146_097);
    let year = (guess - 1..=guess + 1).rfind(|&year| days_from_civil(year, 1, 1) <= days).unwrap_or(guess);
    let month = (1..=12).rfind(|&month| days_from_civil(year, month, 1) <= days).unwrap_or(1);
    [year, month, days - days_from_civil(year, month, 1) + 1]
}

#[cfg(test)]
mod tests {
    use super::Moment;

    #[test]
    fn a_time_is_read_as_it_is_typed_or_not_at_all() {
        for text in [
            "2026-06-21T18:00-06:00",
            "2026-06-21 18:00:00 −0600",
            "2026-6-21t18:00UTC-6",
            "2026-06-22T00:00Z",
            "2026-06-22T05:45+05:45",
        ] {
            let moment = Moment::parse(text).unwrap();
            assert_eq!(moment.seconds, 1_782_086_400, "{text}");
            assert_eq!(Moment::parse(&moment.to_string()), Some(moment));
        }
        assert_eq!(
            Moment::parse("1904-02-29T23:59:01-09:30").unwrap().to_string(),
            "1904-02-29T23:59:01-09:30"
        );
        for text in
            ["2026-06-21T18:00", "2026-02-29T12:00Z", "2026-13-01T12:00Z", "2026-06-21T24:00Z", "1-1-1T0:0Z"]
        {
            assert_eq!(Moment::parse(text), None, "{text}");
        }
    }
}
