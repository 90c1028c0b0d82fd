//! Turns strokes of the pointer into edits.

use terrane::{Body, Edit, Hit, LatLon};

/// Seconds between the dabs of a held brush.
const DAB_INTERVAL: f64 = 0.1;
const GRAVEL: [f64; 3] = [0.5, 0.46, 0.39];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Raise,
    Lower,
    Flatten,
    Crater,
    Road,
    Trench,
    Paint,
}

impl Tool {
    /// In the order of their number keys.
    pub const ALL: [Self; 7] = [
        Self::Raise,
        Self::Lower,
        Self::Flatten,
        Self::Crater,
        Self::Road,
        Self::Trench,
        Self::Paint,
    ];
}

pub struct Brush {
    pub tool: Option<Tool>,
    /// The radius, as a share of the distance, so that it suits any altitude.
    pub size: f64,
    pub strength: f64,
    pub colour: [u8; 3],
    /// Metres, where the pointer last was.
    pub radius: f64,
    stroke: Option<Stroke>,
}

struct Stroke {
    /// With the ground's height at each.
    points: Vec<(LatLon, f64)>,
    since_dab: f64,
}

impl Brush {
    pub fn new() -> Self {
        Self {
            tool: None,
            size: 0.1,
            strength: 0.5,
            colour: [190, 60, 40],
            radius: 0.0,
            stroke: None,
        }
    }

    /// Ends any stroke.
    pub fn choose(&mut self, tool: Option<Tool>) {
        (self.tool, self.stroke) = (tool, None);
    }

    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    /// The path that is being drawn.
    pub fn trail(&self) -> &[(LatLon, f64)] {
        self.stroke.as_ref().map_or(&[], |stroke| &stroke.points)
    }

    /// Moves the stroke on by a frame. `under` is the ground under the pointer.
    pub fn step(
        &mut self,
        body: &Body,
        under: Option<Hit>,
        is_down: bool,
        seconds: f64,
    ) -> Option<Edit> {
        let tool = self.tool?;
        if !is_down {
            self.radius = under.map_or(self.radius, |hit| self.radius_at(hit));
            return self.stroke.take().and_then(|stroke| self.path(tool, stroke));
        }
        let at = LatLon::under(under?.point);
        if self.stroke.is_none() {
            self.radius = self.radius_at(under?);
        }
        let (radius, here) = (self.radius, (at, body.height(at)));
        let is_first = self.stroke.is_none();
        let stroke =
            self.stroke.get_or_insert(Stroke { points: vec![here], since_dab: DAB_INTERVAL });
        stroke.since_dab += seconds;
        if matches!(tool, Tool::Road | Tool::Trench) {
            let is_new = stroke
                .points
                .last()
                .is_some_and(|(last, _)| last.up().distance(at.up()) * body.radius() > radius);
            stroke.points.extend(is_new.then_some(here));
            return None;
        } else if stroke.since_dab < DAB_INTERVAL {
            return None;
        }
        stroke.since_dab = 0.0;
        let amount = 0.1 * radius * self.strength;
        match tool {
            Tool::Raise => Some(Edit::Raise { at, radius, amount }),
            Tool::Lower => Some(Edit::Lower { at, radius, amount }),
            Tool::Flatten => Some(Edit::Flatten { at, radius, height: stroke.points[0].1 }),
            Tool::Paint => Some(Edit::Paint {
                at,
                radius,
                colour: self.colour.map(|part| f64::from(part) / 255.0),
                opacity: self.strength,
            }),
            _ => is_first.then_some(Edit::Crater { at, radius, depth: 5.0 * amount }),
        }
    }

    fn radius_at(&self, hit: Hit) -> f64 {
        (hit.distance * self.size).clamp(0.05, 5e5)
    }

    fn path(&self, tool: Tool, Stroke { points, .. }: Stroke) -> Option<Edit> {
        let width = self.radius;
        match tool {
            _ if points.len() < 2 => None,
            Tool::Road => Some(Edit::Road { points, width, colour: Some(GRAVEL) }),
            _ => Some(Edit::Trench {
                points: points.into_iter().map(|(at, _)| at).collect(),
                width,
                depth: width * self.strength,
            }),
        }
    }
}
