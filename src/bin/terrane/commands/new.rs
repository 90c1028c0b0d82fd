//! `terrane new`

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::output;

const STARTER: &str = include_str!("../../../../assets/planets/starter.xml");

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write it. An existing file is left alone
    #[arg(value_name = "FILE.xml")]
    file: PathBuf,
}

pub fn run(Arguments { file }: &Arguments) -> Result<()> {
    let name = file.display();
    let write = || {
        let path = std::path::absolute(file)?;
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)?;
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(STARTER.as_bytes())?;
        Ok::<_, std::io::Error>(draft.persist_noclobber(&path)?)
    };
    match write() {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && file.exists() => {
            bail!("{name} exists already, and is left as it is")
        }
        written => written.with_context(|| format!("cannot write {name}"))?,
    };
    output::print(format_args!(
        "Wrote {name}. Open it with `terrane {name}`; the viewer follows each save."
    ))
}
