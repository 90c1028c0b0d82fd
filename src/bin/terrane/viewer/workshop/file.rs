//! A pipeline's text, its history, and the file that it is saved in.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use terrane::houses::{Draft, Pipeline};

pub struct PipelineFile {
    pub draft: Draft,
    /// Where it is saved. A built-in pipeline gets a new file.
    pub target: String,
    /// As it was last read or saved.
    saved: String,
    past: Vec<String>,
    future: Vec<String>,
    /// What the last change was of. Typing on in one field is one step to undo.
    subject: Option<egui::Id>,
    /// Why the last save failed.
    pub refusal: Option<String>,
}

impl PipelineFile {
    pub fn open(source: &Path) -> Result<Self> {
        let (text, name) = (Pipeline::text_of(source)?, source.display().to_string());
        let is_built_in = Pipeline::BUILT_IN.iter().any(|own| own.eq_ignore_ascii_case(&name));
        let mut free = (1..)
            .map(|number| format!("{name}-{number}.xml"))
            .filter(|name| !Path::new(name).exists());
        let target = free.next().filter(|_| is_built_in).unwrap_or_else(|| name.clone());
        let (past, future, subject, refusal) = Default::default();
        Ok(Self {
            draft: Draft { text: text.clone(), template: None },
            target,
            saved: text,
            past,
            future,
            subject,
            refusal,
        })
    }

    pub fn is_changed(&self) -> bool {
        self.draft.text != self.saved
    }

    pub fn change<T>(
        &mut self,
        subject: Option<egui::Id>,
        change: impl FnOnce(&mut Draft) -> T,
    ) -> T {
        let (before, outcome) = (self.draft.text.clone(), change(&mut self.draft));
        if before != self.draft.text
            && (std::mem::replace(&mut self.subject, subject) != subject || subject.is_none())
        {
            self.past.push(before);
            self.future.clear();
        }
        outcome
    }

    pub fn undo(&mut self) {
        self.future
            .extend(self.past.pop().map(|text| std::mem::replace(&mut self.draft.text, text)));
        self.subject = None;
    }

    pub fn redo(&mut self) {
        self.past
            .extend(self.future.pop().map(|text| std::mem::replace(&mut self.draft.text, text)));
    }

    /// Takes what an editor has saved, unless that would lose changes made here.
    pub fn follow(&mut self) {
        if let Some(text) = Pipeline::text_of(&self.target).ok().filter(|_| !self.is_changed()) {
            self.change(None, |draft| draft.text.clone_from(&text));
            self.saved = text;
        }
    }

    pub fn save(&mut self) {
        self.refusal = self.write().err().map(|error| format!("Not saved: {error:#}"));
    }

    fn write(&mut self) -> Result<()> {
        let path = Path::new(&self.target);
        let is_known =
            !path.exists() || Pipeline::text_of(path).is_ok_and(|text| text == self.saved);
        ensure!(is_known, "{} holds something else now; type another name", self.target);
        terrane::write_atomically(path, self.draft.text.as_bytes())
            .with_context(|| format!("cannot write {}", self.target))?;
        self.saved.clone_from(&self.draft.text);
        Ok(())
    }

    /// Keeps unsaved changes in a new file beside the target.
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
            file.write_all(self.draft.text.as_bytes())?;
            eprintln!("The changes that were not saved are in {}", kept.display());
        }
        Ok(())
    }
}
