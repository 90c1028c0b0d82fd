//! The panel of places to go to, and of ways to say where one is.

use egui::{Color32, Ui};
use terrane::{LatLon, Vantage};

use super::scene::Scene;
use crate::cli::views_of;
use crate::output;

/// In radii: how far off a flight to a typed place ends.
const OVERVIEW: f64 = 0.002;

#[derive(Default)]
pub struct Places {
    typed: String,
    complaint: Option<&'static str>,
}

/// Such as `38.4, -22.3` or `38.4° N 22.3° W`.
fn parsed(text: &str) -> Option<LatLon> {
    let mut numbers: Vec<f64> = Vec::new();
    for word in text
        .to_uppercase()
        .replace('−', "-")
        .split([',', ';', ' ', '°'])
        .filter(|word| !word.is_empty())
    {
        let digits = word.trim_end_matches(['N', 'S', 'E', 'W']);
        if !digits.is_empty() {
            numbers.push(digits.parse().ok()?);
        }
        match (&word[digits.len()..], &mut numbers[..]) {
            ("S", [last]) | ("W", [_, last]) => *last = -*last,
            ("", _) | ("N", [_]) | ("E", [_, _]) => {}
            _ => return None,
        }
    }
    let [lat, lon] = numbers[..] else { return None };
    (lat.abs() <= 90.0 && lon.abs() <= 720.0).then_some(LatLon::new(lat, lon))
}

fn settings(
    Vantage { lat, lon, altitude, heading, pitch, fov, hour }: Vantage,
) -> impl Iterator<Item = (&'static str, f64)> {
    let all = [
        ("lat", lat, 1e8),
        ("lon", lon, 1e8),
        ("altitude", altitude, 1e2),
        ("heading", heading, 1e2),
        ("pitch", pitch, 1e2),
        ("fov", fov, 1e2),
        ("hour", hour, 1e3),
    ];
    all.into_iter().filter_map(|(name, value, steps): (_, Option<f64>, f64)| {
        Some((name, (value? * steps).round() / steps + 0.0))
    })
}

pub fn command_line(scene: &Scene) -> String {
    let quoted = |text: &str| {
        if text.chars().all(|letter| letter.is_alphanumeric() || "_-./".contains(letter)) {
            text.to_owned()
        } else {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
    };
    let mut words = vec![
        "terrane".to_owned(),
        quoted(&scene.planet.planet.to_string_lossy()),
        "--body".into(),
        quoted(scene.body().name()),
    ];
    let options = &scene.load_options;
    words.extend((options.seed != 0).then(|| format!("--seed {}", options.seed)));
    words.extend(options.symbols.iter().map(|symbol| format!("--symbol {}", quoted(symbol))));
    words.extend(options.skip_unknown.then(|| "--skip-unknown".to_owned()));
    words
        .extend((!scene.body().edits().is_empty()).then(|| {
            format!("--edits {}", quoted(&scene.history.autosave.path.to_string_lossy()))
        }));
    words.extend(
        settings(scene.pilot.vantage(scene.body()))
            .map(|(name, value)| format!("--{name} {value}")),
    );
    words.join(" ")
}

/// It is printed too, for where there is no clipboard.
pub fn copy(ui: &Ui, text: String) {
    _ = output::print(&text);
    ui.ctx().copy_text(text);
}

impl Places {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let field =
            ui.add(egui::TextEdit::singleline(&mut self.typed).hint_text("latitude, longitude"));
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            let place = parsed(&self.typed);
            place.into_iter().for_each(|place| {
                scene.fly_to_see(place, OVERVIEW * scene.body().radius(), Some(10.0))
            });
            self.complaint = place.is_none().then_some("Type such as 38.4, -22.3");
        }
        if scene.body().has_houses() && ui.button("Nearest village (V)").clicked() {
            self.complaint = (!scene.go_to_village()).then_some("None was found");
        }
        self.complaint
            .into_iter()
            .for_each(|complaint| _ = ui.colored_label(Color32::LIGHT_RED, complaint));
        ui.horizontal_wrapped(|ui| {
            for body in scene.world.clone().bodies() {
                if ui.selectable_label(body.id() == scene.body, body.name()).clicked()
                    && body.id() != scene.body
                {
                    scene.go_to_body(body.id());
                }
            }
        });
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            for (name, vantage) in views_of(scene.body()) {
                if ui.small_button(name).clicked() {
                    scene.fly_to_view(vantage);
                }
            }
        });
        ui.separator();
        if ui.button("Copy as a command (C)").clicked() {
            copy(ui, command_line(scene));
        }
        if ui.button("Copy as a <View>").clicked() {
            let view = terrane::Element::new("View").with("name", "mine");
            copy(
                ui,
                settings(scene.pilot.vantage(scene.body()))
                    .fold(view, |view, (name, value)| view.with(name, value))
                    .to_string(),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_read_as_people_type_them_or_not_at_all() {
        for text in ["38.4, -22.3", " 38.4 −22.3", "38.4° N, 22.3° w", "38.4N;22.3W"] {
            assert_eq!(parsed(text), Some(LatLon::new(38.4, -22.3)), "{text}");
        }
        assert_eq!(["38,4 22,3", "22 W 38 N", "91 0", "nan 0", ""].map(parsed), [None; 5]);
    }
}
