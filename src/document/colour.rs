//! Colours. Files give them in sRGB; here they are linear.

use glam::DVec3;

use super::{FromText, comma_list, decimal_comma_hint};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Colour(pub DVec3);

impl Colour {
    pub fn srgb(r: f64, g: f64, b: f64) -> Self {
        let linear =
            |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        Self(DVec3::new(r, g, b).map(linear))
    }

    /// Each part from 0 to 255.
    pub fn to_srgb(self) -> [u8; 3] {
        let encoded =
            |c: f64| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        self.0.to_array().map(|channel| (encoded(channel) * 255.0).round() as u8)
    }
}

/// A little over 1 is allowed, but parts up to 255 are a mistake.
pub(crate) fn is_colour(parts: [f64; 3]) -> bool {
    parts.iter().all(|part| part.abs() <= 2.0)
}

impl FromText for Colour {
    fn from_text(text: &str) -> Result<Self, String> {
        match comma_list(text).unwrap_or_default()[..] {
            // The game's alpha is not opacity, and means nothing here.
            [r, g, b] | [r, g, b, _] if is_colour([r, g, b]) => Ok(Self::srgb(r, g, b)),
            _ => Err(format!(
                "must be a colour as r,g,b from 0 to 1, not `{text}`{}",
                decimal_comma_hint(text)
            )),
        }
    }
}
