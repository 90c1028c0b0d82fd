//! Splits a formula into numbers, names and signs.

use crate::document::FromText;

/// Longer signs stand before those that they start with.
const SIGNS: [&str; 19] = [
    "<=", ">=", "==", "!=", "&&", "||", "**", "<", ">", "!", "+", "-", "*", "/", "%", "^", "(",
    ")", ",",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(f64),
    /// In lower case.
    Name(String),
    Quoted(String),
    Sign(&'static str),
    End,
}

/// The index of a character in the formula, and what is wrong there.
pub(super) type Fault = (usize, String);

/// Each token, after the index of its first character. The last is [`Token::End`].
pub(super) fn split(formula: &str) -> Result<Vec<(usize, Token)>, Fault> {
    let (mut tokens, mut rest) = (Vec::new(), formula);
    while let Some(first) = rest.trim_start().chars().next() {
        rest = rest.trim_start();
        let at = formula[..formula.len() - rest.len()].chars().count();
        let (length, token) = next(rest, first).map_err(|why| (at, why))?;
        tokens.push((at, token));
        rest = &rest[length..];
    }
    tokens.push((formula.chars().count(), Token::End));
    Ok(tokens)
}

/// The token that `text` starts with, and its length in bytes.
fn next(text: &str, first: char) -> Result<(usize, Token), String> {
    let run = |from: usize, belongs: fn(char) -> bool| {
        text[from..].find(|c| !belongs(c)).map_or(text.len(), |end| from + end)
    };
    if first.is_ascii_digit() || first == '.' {
        let mut length = run(0, |c| c.is_ascii_alphanumeric() || c == '.');
        if text[..length].ends_with(['e', 'E']) && text[length..].starts_with(['+', '-']) {
            length = run(length + 1, |c| c.is_ascii_digit());
        }
        let number = f64::from_text(&text[..length]).map_err(|why| format!("this {why}"))?;
        Ok((length, Token::Number(number)))
    } else if first.is_alphabetic() || first == '_' {
        let length = run(0, |c| c.is_alphanumeric() || c == '_');
        let token = match text[..length].to_lowercase().as_str() {
            "and" => Token::Sign("&&"),
            "or" => Token::Sign("||"),
            "not" => Token::Sign("!"),
            name => Token::Name(name.to_owned()),
        };
        Ok((length, token))
    } else if first == '\'' || first == '"' {
        let (quoted, _) = text[1..].split_once(first).ok_or("this quote is never closed")?;
        Ok((quoted.len() + 2, Token::Quoted(quoted.trim().to_owned())))
    } else if let Some(sign) = SIGNS.into_iter().find(|sign| text.starts_with(sign)) {
        Ok((sign.len(), Token::Sign(if sign == "**" { "^" } else { sign })))
    } else if first == '=' {
        Err("a formula has no `=`; compare with `==`".into())
    } else {
        Err(format!("`{first}` means nothing in a formula"))
    }
}
