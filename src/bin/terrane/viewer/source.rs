//! The text of the file that is being edited: its history, and the saving of it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use egui::{Color32, Ui};
use terrane::plumbing::read_text;

use crate::output;

pub struct Source {
    pub text: String,
    /// Where it was last read or saved, and what that then held. What is built in has no path.
    pub path: Option<PathBuf>,
    saved: String,
    /// The name to save it under, as it is typed.
    target: String,
    past: Vec<String>,
    future: Vec<String>,
    /// What the last change was of. Going on with one field is one step to undo.
    subject: Option<egui::Id>,
    /// Why the last save failed.
    refusal: Option<String>,
}

impl Source {
    pub fn new(text: String, name: &Path, is_built_in: bool) -> Self {
        let mut free = (1..)
            .map(|number| format!("{}-{number}.xml", name.display()))
            .filter(|name| !Path::new(name).exists());
        let target =
            free.next().filter(|_| is_built_in).unwrap_or_else(|| name.display().to_string());
        let (past, future, subject, refusal) = Default::default();
        Self {
            saved: text.clone(),
            text,
            path: (!is_built_in).then(|| name.to_owned()),
            target,
            past,
            future,
            subject,
            refusal,
        }
    }

    pub fn is_changed(&self) -> bool {
        self.text != self.saved
    }

    pub fn change<T>(
        &mut self,
        subject: Option<egui::Id>,
        change: impl FnOnce(&mut String) -> T,
    ) -> T {
        let (before, outcome) = (self.text.clone(), change(&mut self.text));
        if before != self.text
            && (std::mem::replace(&mut self.subject, subject) != subject || subject.is_none())
        {
            self.past.push(before);
            self.future.clear();
        }
        outcome
    }

    pub fn undo(&mut self) {
        self.future.extend(self.past.pop().map(|text| std::mem::replace(&mut self.text, text)));
        self.subject = None;
    }

    pub fn redo(&mut self) {
        self.past.extend(self.future.pop().map(|text| std::mem::replace(&mut self.text, text)));
    }

    /// Goes back to what was read or saved.
    pub fn discard(&mut self) {
        let saved = self.saved.clone();
        self.change(None, |text| *text = saved);
        self.refusal = None;
        self.follow();
    }

    /// Takes what an editor has saved, unless that would lose changes made here. Returns whether it did.
    pub fn follow(&mut self) -> bool {
        let found = self.path.as_deref().and_then(|path| read_text(path).ok());
        let Some(new) = found.filter(|new| !self.is_changed() && *new != self.saved) else {
            return false;
        };
        self.change(None, |text| text.clone_from(&new));
        self.saved = new;
        true
    }

    pub fn save(&mut self) {
        self.refusal = self.write().err().map(|error| format!("Not saved: {error:#}"));
    }

    fn write(&mut self) -> Result<()> {
        let path = PathBuf::from(&self.target);
        let is_known = !path.exists() || read_text(&path).is_ok_and(|text| text == self.saved);
        ensure!(
            is_known,
            "{} holds something else now. Type another name, or discard your changes",
            self.target
        );
        terrane::plumbing::write_text(&path, &self.text)
            .with_context(|| format!("cannot write {}", self.target))?;
        (self.saved, self.path) = (self.text.clone(), Some(path));
        Ok(())
    }

    /// The buttons, and the name to save it under.
    pub fn show(&mut self, ui: &mut Ui) {
        let mut button = |name: &str, is_enabled: bool| {
            ui.add_enabled(is_enabled, egui::Button::new(name)).clicked()
        };
        match [
            button("Undo", !self.past.is_empty()),
            button("Redo", !self.future.is_empty()),
            button("Discard", self.is_changed()),
            button("Save", true),
        ] {
            [true, ..] => self.undo(),
            [_, true, ..] => self.redo(),
            [.., true, _] => self.discard(),
            [.., true] => self.save(),
            _ => {}
        }
        self.show_target(ui);
    }

    pub fn show_target(&mut self, ui: &mut Ui) {
        ui.add(
            egui::TextEdit::singleline(&mut self.target)
                .desired_width(ui.available_width().min(260.0)),
        );
    }

    pub fn show_refusal(&self, ui: &mut Ui) {
        if let Some(refusal) = &self.refusal {
            ui.add(egui::Label::new(egui::RichText::new(refusal).color(Color32::LIGHT_RED)).wrap());
        }
    }

    /// Keeps unsaved changes in a new file, when the window goes with no chance to ask.
    pub fn rescue(self) -> Result<()> {
        if self.is_changed() {
            let path = std::path::absolute(&self.target).unwrap_or_default();
            let (mut builder, prefix) = (
                tempfile::Builder::new(),
                format!("{}-unsaved-", path.file_stem().unwrap_or_default().display()),
            );
            builder.prefix(&prefix).suffix(".xml");
            let (mut file, kept) = builder
                .tempfile_in(path.parent().unwrap_or(&path))
                .or_else(|_| builder.tempfile())?
                .keep()?;
            file.write_all(self.text.as_bytes())?;
            output::say(format_args!("The changes that were not saved are in {}", kept.display()));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_keeps_the_encoding_and_refuses_to_lose_anything() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.xml");
        let saved = |old: &[u8], meanwhile: &[u8]| {
            std::fs::write(&path, old).unwrap();
            let mut source = Source::new(read_text(&path).unwrap(), &path, false);
            source.change(None, |text| text.push('é'));
            std::fs::write(&path, meanwhile).unwrap();
            assert!(!source.follow());
            source.save();
            (std::fs::read(&path).unwrap(), source.is_changed())
        };
        assert_eq!(saved(b"\xff\xfea\0", b"\xff\xfea\0"), (b"\xff\xfea\0\xe9\0".to_vec(), false));
        assert_eq!(saved(b"\xef\xbb\xbfa", b"\xef\xbb\xbfa"), ("\u{feff}aé".into(), false));
        assert_eq!(saved(b"\xe9", b"\xe9"), (b"\xe9\xc3\xa9".to_vec(), false));
        assert_eq!(saved(b"a", b"b"), (b"b".to_vec(), true));
    }
}
