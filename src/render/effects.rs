//! The parts of a picture that can be left out.

/// What a view draws beside the lit ground. [`Quality::Low`](crate::Quality::Low) leaves out clouds,
/// shadows, materials, plants and anti-aliasing whatever these say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects {
    /// The sky, the haze and the colour of sunlight.
    pub atmosphere: bool,
    /// With their shadows.
    pub clouds: bool,
    /// Above and under it.
    pub sea: bool,
    /// With their shadow.
    pub rings: bool,
    /// Of the ground, plants and houses.
    pub shadows: bool,
    /// Close-up detail of the ground, and waves.
    pub materials: bool,
    /// Trees, boulders and grass.
    pub plants: bool,
    /// With their lights. Their pads and paths are part of the ground.
    pub houses: bool,
    /// With the Milky Way.
    pub stars: bool,
    /// The other bodies of the world.
    pub bodies: bool,
    /// Whether the exposure follows the light.
    pub exposure: bool,
    /// It blends frames that are each moved by part of a pixel.
    pub antialiasing: bool,
}

impl Default for Effects {
    fn default() -> Self {
        Self::all(true)
    }
}

impl Effects {
    /// All on, or all off.
    pub const fn all(on: bool) -> Self {
        Self {
            atmosphere: on,
            clouds: on,
            sea: on,
            rings: on,
            shadows: on,
            materials: on,
            plants: on,
            houses: on,
            stars: on,
            bodies: on,
            exposure: on,
            antialiasing: on,
        }
    }

    /// Each one's name and switch.
    pub fn switches(&mut self) -> [(&'static str, &mut bool); 12] {
        [
            ("atmosphere", &mut self.atmosphere),
            ("clouds", &mut self.clouds),
            ("sea", &mut self.sea),
            ("rings", &mut self.rings),
            ("shadows", &mut self.shadows),
            ("materials", &mut self.materials),
            ("plants", &mut self.plants),
            ("houses", &mut self.houses),
            ("stars", &mut self.stars),
            ("bodies", &mut self.bodies),
            ("exposure", &mut self.exposure),
            ("antialiasing", &mut self.antialiasing),
        ]
    }
}
