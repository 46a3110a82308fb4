//! Settings from a `.env` file.

use anyhow::{Context, bail};

const HOW_TO_QUOTE: &str = r#"write it as NAME=value. Put a value that has a space or an apostrophe in double quotes, and inside them write \", \\ and \$ for those characters"#;

pub fn load() -> anyhow::Result<()> {
    match dotenvy::dotenv() {
        // The error quotes the line or its value, which may be a key, so only the line's number is printed.
        Err(dotenvy::Error::LineParse(quoted, _)) => match line_number(&quoted) {
            Some(number) => bail!(".env: cannot read line {number}; {HOW_TO_QUOTE}"),
            None => bail!(".env: cannot read a line; {HOW_TO_QUOTE}"),
        },
        Err(error) if !error.not_found() => Err(error).context("cannot read .env"),
        _ => Ok(()),
    }
}

/// An unclosed quote makes `quoted` run on to the end of the file, so only its first line is looked for.
fn line_number(quoted: &str) -> Option<usize> {
    let folder = std::env::current_dir().ok()?;
    let file = folder.ancestors().find_map(|folder| std::fs::read_to_string(folder.join(".env")).ok())?;
    let wanted = quoted.lines().next()?.trim();
    let index = file.lines().position(|line| !line.trim_start().starts_with('#') && line.contains(wanted))?;
    Some(index + 1)
}
