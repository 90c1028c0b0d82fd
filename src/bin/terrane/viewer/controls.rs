//! What the keys and the pointer ask of the camera.

use std::collections::HashSet;

use terrane::glam::{DVec2, DVec3};
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};

/// Points of scrolling that change the altitude by a factor of e.
const SCROLL_PER_FOLD: f64 = 160.0;
/// Points a second by which the arrow keys drag the view.
const ARROW_SPEED: f64 = 600.0;

/// Keys by their place on the keyboard, whatever its layout.
#[derive(Default)]
pub struct Keys {
    held: HashSet<KeyCode>,
    /// Since the last frame. A tap that is shorter than a frame still counts.
    pressed: HashSet<KeyCode>,
}

impl Keys {
    pub fn take(&mut self, event: &WindowEvent, is_typing: bool) {
        match event {
            WindowEvent::Focused(false) => self.held.clear(),
            WindowEvent::KeyboardInput { event, .. } => match event.physical_key {
                PhysicalKey::Code(key) if !event.state.is_pressed() => _ = self.held.remove(&key),
                PhysicalKey::Code(key) if !is_typing && self.held.insert(key) => {
                    _ = self.pressed.insert(key)
                }
                _ => {}
            },
            _ => {}
        }
    }
}

/// One frame's wishes.
#[derive(Default)]
pub struct Controls {
    /// Pixels by which the ground is dragged.
    pub orbit: DVec2,
    /// Pixels by which the view is turned.
    pub look: DVec2,
    /// The natural logarithm of the factor by which to come closer.
    pub approach: f64,
    /// Right, up and back, each from -1 to 1.
    pub thrust: DVec3,
    pub hurry: bool,
    pub jump: bool,
    pub toggle_walking: bool,
    /// Hours a second.
    pub clock: f64,
}

impl Controls {
    pub fn is_steering(&self) -> bool {
        (self.orbit, self.look, self.approach, self.thrust) != Default::default()
            || self.toggle_walking
    }

    /// `sky` is the part of the window that no panel covers. A brush takes the main button.
    pub fn read(
        ui: &egui::Ui,
        sky: &egui::Response,
        keys: &mut Keys,
        has_brush: bool,
        seconds: f64,
    ) -> Self {
        let pressed = std::mem::take(&mut keys.pressed);
        let (modifiers, scroll, pinch) =
            ui.input(|input| (input.modifiers, input.smooth_scroll_delta(), input.zoom_delta()));
        let is_down =
            |key| !modifiers.command && (keys.held.contains(&key) || pressed.contains(&key));
        let axis = |less, more| f64::from(is_down(more)) - f64::from(is_down(less));
        let pixels = f64::from(ui.pixels_per_point());
        let drag = DVec2::new(sky.drag_delta().x.into(), sky.drag_delta().y.into()) * pixels;
        let arrows = DVec2::new(
            axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
            axis(KeyCode::ArrowUp, KeyCode::ArrowDown),
        );
        let is_main = sky.dragged_by(egui::PointerButton::Primary);
        let looks = sky.dragged_by(egui::PointerButton::Secondary) || (is_main && modifiers.alt);
        Self {
            orbit: if looks || (is_main && has_brush) { DVec2::ZERO } else { drag },
            look: arrows * ARROW_SPEED * pixels * seconds + if looks { drag } else { DVec2::ZERO },
            approach: if sky.hovered() {
                f64::from(scroll.y) / SCROLL_PER_FOLD + f64::from(pinch).ln()
            } else {
                0.0
            },
            thrust: DVec3::new(
                axis(KeyCode::KeyA, KeyCode::KeyD),
                axis(KeyCode::KeyQ, KeyCode::KeyE),
                axis(KeyCode::KeyW, KeyCode::KeyS),
            ),
            hurry: modifiers.shift,
            jump: is_down(KeyCode::Space),
            toggle_walking: pressed.contains(&KeyCode::KeyG),
            clock: 3.0 * axis(KeyCode::BracketLeft, KeyCode::BracketRight),
        }
    }
}
