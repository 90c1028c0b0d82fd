//! What a body's file says of its air, clouds and rings.

use glam::DVec3;

use super::colour::Colour;
use crate::document::Node;

/// Earth's: the optical depths straight up of its gas and its ozone, and its gas's height and density.
const GAS_DEPTH: DVec3 = DVec3::new(0.046, 0.108, 0.265);
const OZONE_DEPTH: DVec3 = DVec3::new(0.011, 0.017, 0.0008);
const GAS_HEIGHT: f64 = 8000.0;
const SEA_LEVEL_DENSITY: f64 = 1.217;
const HAZE_DEPTH: f64 = 0.03;
/// In joules a kilomole and kelvin.
const GAS_CONSTANT: f64 = 8314.46;

/// Depths are optical depths straight up, from the sea or else from height 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Air {
    /// The metres over which each thins by a factor of e.
    pub gas_height: f64,
    pub haze_height: f64,
    pub gas_depth: DVec3,
    pub ozone_depth: DVec3,
    pub haze_depth: f64,
    /// The share of what the haze takes that it scatters.
    pub haze_colour: DVec3,
    pub forwardness: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clouds {
    pub coverage: f64,
    /// Metres, from the sea or else from height 0.
    pub altitude: f64,
    pub thickness: f64,
    pub colour: DVec3,
    /// Metres a second eastward, at the equator.
    pub wind: f64,
    pub seed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rings {
    /// In the body's radii.
    pub radii: [f64; 2],
    pub colour: DVec3,
    pub depth: f64,
    pub seed: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sky {
    pub air: Option<Air>,
    pub clouds: Option<Clouds>,
    pub rings: Option<Rings>,
}

/// What the sky's defaults follow.
pub(super) struct Ground {
    pub radius: f64,
    pub gravity: f64,
    pub has_sea: bool,
    pub seed: i64,
    /// The system's `atmosphereScale`.
    pub air_scale: f64,
}

/// Whether the game wrote this body. It has no way to ask for clouds or plants, so it gets some.
pub(super) fn is_from_game(body: Node<'_>) -> bool {
    body.child("Atmosphere").is_some_and(|air| air.text("hasPhysicsAtmosphere").is_some())
}

impl Sky {
    pub(super) fn read(body: Node<'_>, ground: &Ground) -> Self {
        let shader = body
            .child("SkyShaderData")
            .inspect(|data| data.skip())
            .and_then(|data| data.child("PlanetShaderData"));
        let air = body.child("Atmosphere").and_then(|node| read_air(node, shader, ground));
        let own = |name| {
            body.child(name)
                .inspect(|node| node.report.extension(node.spot(), format!("the element <{name}>")))
        };
        let usual = Clouds {
            coverage: 0.4,
            altitude: 2200.0_f64.min(ground.radius / 20.0),
            thickness: 3200.0_f64.min(ground.radius / 20.0),
            colour: DVec3::ONE,
            wind: 12.0,
            seed: ground.seed as u32,
        };
        let is_temperate =
            ground.has_sea && air.is_some_and(|air| air.gas_height < 2.0 * GAS_HEIGHT);
        let clouds = own("Clouds").map(|node| Clouds {
            coverage: node.within("coverage", 0.0..=1.0, usual.coverage),
            altitude: node.within("altitude", 0.0..=1e9, usual.altitude),
            thickness: node.within("thickness", 1e-3..=1e9, usual.thickness),
            colour: node.get("color", Colour(usual.colour)).0,
            wind: node.within("wind", -1e4..=1e4, usual.wind),
            seed: usual.seed.wrapping_add_signed(node.get("seed", 0)),
        });
        let rings = own("Rings").map(|node| {
            let inner = node.within("inner", 1.0..=100.0, 1.25);
            Rings {
                radii: [inner, node.within("outer", inner + 1e-3..=101.0, inner + 1.0)],
                colour: node.get("color", Colour::srgb(0.82, 0.76, 0.66)).0,
                depth: node.within("density", 0.0..=100.0, 1.0),
                seed: usual.seed.wrapping_add_signed(node.get("seed", 0)),
            }
        });
        Self {
            air,
            clouds: clouds.or((is_temperate && is_from_game(body)).then_some(usual)),
            rings,
        }
    }
}

/// The game's attributes give the defaults of terrane's own.
fn read_air(node: Node<'_>, shader: Option<Node<'_>>, ground: &Ground) -> Option<Air> {
    node.ignore(&["crushAltitude", "meanNightSurfaceTemperature", "meanGamma", "desc"]);
    let own = ["scaleHeight", "density", "color", "ozone", "haze", "hazeHeight", "hazeColor"];
    own.into_iter().for_each(|name| node.own_attribute(name));
    let [warmth, weight, mass] =
        ["meanDaySurfaceTemperature", "meanMassPerMolecule", "surfaceAirDensity"]
            .map(|name| node.optional_within(name, 0.0..=1e9));
    let physical = warmth
        .zip(weight)
        .map(|(warmth, weight)| GAS_CONSTANT * warmth / (weight * ground.gravity));
    let usual = physical
        .filter(|height| height.is_normal())
        .unwrap_or(GAS_HEIGHT)
        .min(ground.radius / 60.0);
    let gas_height =
        (node.within("scaleHeight", 1e-4..=1e9, usual) * ground.air_scale).min(ground.radius / 4.0);

    // The game's skies are painted and not computed, so a thick one still shows its ground.
    let column = mass.map_or(1.0, |mass| (mass / SEA_LEVEL_DENSITY).powf(0.25).clamp(0.3, 1.6));
    let setting = |name, usual: f64| shader.map_or(usual, |shader| shader.get(name, usual));
    let density = node.within(
        "density",
        0.0..=100.0,
        column * (setting("kr", 0.0025) / 0.0025).clamp(0.0, 10.0),
    );
    // Scattering goes as the wavelength to the power -4, and the game's wavelengths differ a third as
    // much as real ones. So -12 gives its Earth our blue.
    let lengths = shader.and_then(|shader| shader.optional::<[f64; 4]>("waveLength"));
    let painted = lengths.map_or(GAS_DEPTH, |lengths| {
        DVec3::from_slice(&lengths).max(DVec3::splat(0.01)).powf(-12.0)
    });
    let colour =
        node.optional::<Colour>("color").map_or(painted, |colour| colour.0.max(DVec3::splat(1e-4)));
    let colour = colour / colour.max_element();

    let haze_colour = shader.map_or(DVec3::splat(0.92), |_| {
        if colour.x > colour.z { colour.powf(0.4) * 0.94 } else { DVec3::splat(0.92) }
    });
    let air = Air {
        gas_height,
        haze_height: node
            .within(
                "hazeHeight",
                1e-4..=1e9,
                gas_height * if colour.x > colour.z { 0.9 } else { 0.2 },
            )
            .min(2.0 * gas_height),
        gas_depth: colour * density * GAS_DEPTH.z,
        ozone_depth: OZONE_DEPTH * node.within("ozone", 0.0..=100.0, f64::from(ground.has_sea)),
        haze_depth: HAZE_DEPTH
            * node.within("haze", 0.0..=100.0, (setting("km", 0.0002) / 0.0002).clamp(0.0, 5.0)),
        haze_colour: node
            .get("hazeColor", Colour(haze_colour))
            .0
            .clamp(DVec3::ZERO, DVec3::splat(0.99)),
        forwardness: (-setting("g", -0.8)).clamp(0.0, 0.8),
    };
    node.get("hasPhysicsAtmosphere", true).then_some(air)
}
