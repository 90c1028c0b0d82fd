//! How values and names are spelled.

/// Leaves room in an f32 for products of a few file numbers.
const LARGEST: f64 = 1e15;

/// A value that an attribute can hold.
pub(crate) trait FromText: Sized {
    /// The error completes a sentence that starts with the attribute's name.
    fn from_text(text: &str) -> Result<Self, String>;
}

impl FromText for String {
    fn from_text(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }
}

impl FromText for bool {
    fn from_text(text: &str) -> Result<Self, String> {
        text.to_ascii_lowercase()
            .parse()
            .map_err(|_| format!("must be true or false, not `{text}`"))
    }
}

impl FromText for f64 {
    fn from_text(text: &str) -> Result<Self, String> {
        match text.parse::<f64>() {
            Ok(number) if number.abs() <= LARGEST => Ok(number),
            Ok(number) if number.is_finite() => Err(format!("is past the limit of {LARGEST:e}")),
            _ if text.contains(',') => {
                Err(format!("must be one number, with a decimal point and no comma, not `{text}`"))
            }
            _ => Err(format!("must be a number, not `{text}`")),
        }
    }
}

impl FromText for i32 {
    fn from_text(text: &str) -> Result<Self, String> {
        let whole = text.parse::<f64>().ok().filter(|&number| f64::from(number as i32) == number);
        whole
            .map(|number| number as i32)
            .ok_or(format!("must be a whole 32-bit number, not `{text}`"))
    }
}

impl FromText for i64 {
    fn from_text(text: &str) -> Result<Self, String> {
        text.parse().map_err(|_| format!("must be a whole 64-bit number, not `{text}`"))
    }
}

impl<T: FromText> FromText for Vec<T> {
    fn from_text(text: &str) -> Result<Self, String> {
        comma_list(text)
    }
}

impl<const N: usize> FromText for [f64; N] {
    fn from_text(text: &str) -> Result<Self, String> {
        let numbers: Vec<f64> = items(text).map(f64::from_text).collect::<Result<_, _>>()?;
        numbers.try_into().map_err(|found: Vec<f64>| {
            let (count, hint) = (found.len(), decimal_comma_hint(text));
            format!("must be {N} numbers with commas between them, but has {count}{hint}")
        })
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.trim().trim_end_matches(',').split_terminator(',').map(str::trim)
}

/// Of any length, so `0,5, 1` could be two numbers or three. That is refused.
pub(crate) fn comma_list<T: FromText>(text: &str) -> Result<Vec<T>, String> {
    let hint = decimal_comma_hint(text);
    if !hint.is_empty()
        && text.contains(", ")
        && items(text).all(|item| item.parse::<f64>().is_ok())
    {
        return Err(format!("has blanks after only some of its commas{hint}"));
    }
    items(text).map(|item| T::from_text(item).map_err(|why| why + hint)).collect()
}

/// The end of a message about numbers, if a comma in them may stand for a decimal point.
pub(crate) fn decimal_comma_hint(text: &str) -> &'static str {
    let is_between_digits = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    match !text.contains('.') && text.as_bytes().windows(3).any(is_between_digits) {
        true => "; if one is a decimal comma, write a point, as in 0.5",
        false => "",
    }
}

/// The known name that `typed` is a slip of the fingers away from, if any.
pub(crate) fn closest<'k>(typed: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let typed = typed.to_lowercase();
    let slips = if typed.len() > 7 { 2 } else { 1 };
    known
        .filter(|name| name.len().abs_diff(typed.len()) <= slips)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= slips)
        .min()
        .map(|(_, name)| name)
}

/// The end of a message about an unknown name: the known one that is most like it, if any is.
pub(crate) fn suggestion<'k>(typed: &str, known: impl Iterator<Item = &'k str> + Clone) -> String {
    let lowered: String = typed.to_lowercase().chars().take(64).collect();
    let likeness = |name: &str| strsim::sorensen_dice(&lowered, &name.to_lowercase());
    let alike = known.clone().map(|name| (likeness(name), name)).filter(|(share, _)| *share >= 0.6);
    closest(typed, known)
        .or_else(|| alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name))
        .map_or_else(String::new, |near| format!("; did you mean `{near}`?"))
}
