//! Keys and chords as protocol events. Pure functions.

use chromiumoxide::cdp::browser_protocol::input::{DispatchKeyEventParams, DispatchKeyEventType};
use chromiumoxide::keys::{USKEYBOARD_LAYOUT, get_key_definition};

use crate::browser::error::{BrowserError, Result};

const CONTROL: i64 = 2;
const META: i64 = 4;
const SHIFT: i64 = 8;
const KEY_INSERT: i64 = 45;
const KEY_V: i64 = 86;
const MODIFIERS: [(&str, i64); 4] = [("Alt", 1), ("Control", CONTROL), ("Meta", META), ("Shift", SHIFT)];
const ALIASES: [(&str, &str); 14] = [
    ("ctrl", "Control"),
    ("controlormeta", "Control"),
    ("cmd", "Meta"),
    ("command", "Meta"),
    ("option", "Alt"),
    ("esc", "Escape"),
    ("return", "Enter"),
    ("del", "Delete"),
    ("space", " "),
    ("spacebar", " "),
    ("up", "ArrowUp"),
    ("down", "ArrowDown"),
    ("left", "ArrowLeft"),
    ("right", "ArrowRight"),
];

/// The events of a chord such as `Control+A`: each key down in turn, then up in reverse.
pub fn chord(chord: &str) -> Result<Vec<DispatchKeyEventParams>> {
    let chord = if chord == " " { "Space" } else { chord.trim() };
    // The last key may itself be a plus sign.
    let body = chord.strip_suffix('+').filter(|rest| rest.is_empty() || rest.ends_with('+'));
    let names = body.unwrap_or(chord).split_terminator('+').map(str::trim).chain(body.map(|_| "+"));
    let keys = names.map(key_named).collect::<Option<Vec<_>>>().filter(|keys| !keys.is_empty());
    let keys =
        keys.ok_or_else(|| BrowserError::invalid("not a key or chord; write it like `Enter`, `a` or `Control+A`"))?;

    let (mut held, mut downs, mut ups) = (0, Vec::new(), Vec::new());
    for mut key in keys {
        let before = held;
        held |= MODIFIERS.iter().find(|(name, _)| *name == key).map_or(0, |(_, bit)| *bit);
        if held != 0 && key.len() == 1 {
            key = if held & SHIFT == 0 { key.to_lowercase() } else { key.to_uppercase() };
        }
        let [down, up] = stroke(&key, held);
        downs.push(down);
        ups.push(DispatchKeyEventParams { modifiers: Some(before), ..up });
    }
    Ok(downs.into_iter().chain(ups.into_iter().rev()).collect())
}

/// One key going down and up. A character that is not on a US keyboard has no key code, but still types.
pub fn stroke(key: &str, modifiers: i64) -> [DispatchKeyEventParams; 2] {
    let on_main_block = USKEYBOARD_LAYOUT.iter().find(|known| known.key == key && !known.code.starts_with("Numpad"));
    let definition = on_main_block.or_else(|| get_key_definition(key));
    let typed = if key.chars().count() == 1 { Some(key) } else { definition.and_then(|known| known.text) };
    let is_a_chord = modifiers & !SHIFT != 0;
    let text = if is_a_chord { None } else { typed.map(str::to_owned) };
    let is_capital = key.len() == 1 && key.chars().all(|letter| letter.is_ascii_uppercase());
    let event = |kind| DispatchKeyEventParams {
        key: Some(key.to_owned()),
        code: definition.map(|known| known.code.to_owned()),
        windows_virtual_key_code: definition.map(|known| known.key_code),
        modifiers: Some(if is_capital { modifiers | SHIFT } else { modifiers }),
        ..DispatchKeyEventParams::new(kind)
    };
    let down = if text.is_some() { DispatchKeyEventType::KeyDown } else { DispatchKeyEventType::RawKeyDown };
    [DispatchKeyEventParams { unmodified_text: text.clone(), text, ..event(down) }, event(DispatchKeyEventType::KeyUp)]
}

/// Whether Chromium would paste at this event.
pub fn pastes(event: &DispatchKeyEventParams) -> bool {
    let holds = |keys: i64| event.modifiers.unwrap_or_default() & keys != 0;
    let is_down = event.r#type != DispatchKeyEventType::KeyUp;
    match event.windows_virtual_key_code {
        Some(KEY_V) => is_down && holds(CONTROL | META),
        Some(KEY_INSERT) => is_down && holds(SHIFT),
        _ => false,
    }
}

fn key_named(name: &str) -> Option<String> {
    if name.chars().count() == 1 {
        return Some(name.to_owned());
    }
    let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name)).map(|(_, key)| *key);
    let by_key = || USKEYBOARD_LAYOUT.iter().find(|known| known.key.eq_ignore_ascii_case(name));
    let by_code = || USKEYBOARD_LAYOUT.iter().find(|known| known.code.eq_ignore_ascii_case(name));
    alias.or_else(|| by_key().or_else(by_code).map(|known| known.key)).map(str::to_owned)
}
