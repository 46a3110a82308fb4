//! Actions in plain words, for people who review a workflow or a listing.

use itertools::Itertools;

use crate::workflow::{Action, ActionType, Condition, Definition, Element, Predicate, Reading, Repeat};

pub fn steps(definition: &Definition) -> Vec<String> {
    definition.actions.iter().map(step).collect()
}

/// Made from what the action does, never from its `reasoning`, which may say anything. A healed
/// element goes by its latest fingerprint.
pub fn step(action: &Action) -> String {
    let repeat = match &action.repeat {
        Some(Repeat::ForEach { list, item }) => format!(", for each {item} in {list}"),
        Some(Repeat::EveryRow { .. }) => ", for every row".to_owned(),
        None => String::new(),
    };
    let condition = match action.only_if {
        Some(Condition::Shown) => ", if it is shown",
        Some(Condition::SignedOut) => ", if signed out",
        None => "",
    };
    format!("{}{repeat}{condition}", operation(action))
}

fn operation(action: &Action) -> String {
    use ActionType::*;
    let text = action.text();
    let quoted = action.texts().iter().map(|text| format!("\"{text}\"")).join(", ");
    let named = action.elements.last().map(element).or_else(|| action.target.as_deref().map(selector));
    let within = named.as_ref().map(|named| format!(" in {named}")).unwrap_or_default();
    let has_target = named.is_some();
    let target = named.unwrap_or_else(|| "the page".to_owned());
    match action.action_type {
        Navigate => format!("Go to {text}"),
        Click => format!("Click {target}"),
        DoubleClick => format!("Double-click {target}"),
        RightClick => format!("Right-click {target}"),
        Hover => format!("Hover over {target}"),
        Check if action.condition.is_some() => format!("Tick {target} if {}, or else untick it", condition(action, "")),
        Check => format!("Tick {target}"),
        Uncheck => format!("Untick {target}"),
        Back => "Go back".to_owned(),
        Type if text.is_empty() => format!("Clear {target}"),
        Type => format!("Type {quoted} into {target}"),
        Press => format!("Press {text}{within}"),
        Select => format!("Choose {quoted}{within}"),
        Scroll if matches!(text, "top" | "bottom") => format!("Scroll to the {text}{within}"),
        Scroll => format!("Scroll {text}{within}"),
        Drag => {
            format!("Drag {target} onto {}", action.drop_element.as_deref().map_or_else(|| selector(text), element))
        }
        Upload if uuid::Uuid::try_parse(text).is_ok() => format!("Upload a file to {target}"),
        Upload => format!("Upload {text} to {target}"),
        Dialog if text == "accept" => "Accept the dialog".to_owned(),
        Dialog if text == "dismiss" => "Dismiss the dialog".to_owned(),
        Dialog => format!("Answer the dialog with {quoted}"),
        SwitchTab => format!("Switch to tab {text}"),
        Extract => format!("Read {target} as {text}"),
        Assert => format!("Check that {target} shows {quoted}"),
        Wait if !text.is_empty() => format!("Wait until {target} shows {quoted}"),
        Wait if has_target => format!("Wait for {target}"),
        Wait => "Wait for the page to settle".to_owned(),
        Finish if text.is_empty() => "Finish".to_owned(),
        Finish if let Some(name) = &action.output => format!("End the call, with {quoted} as {name}"),
        Finish => format!("Finish with the answer {quoted}"),
        If => format!("If {}:", condition(action, &target)),
        Else if action.condition.is_some() => format!("Otherwise, if {}:", condition(action, &target)),
        Else => "Otherwise:".to_owned(),
        ForEach => format!("For each {} of {text}:", action.item.as_deref().unwrap_or("record")),
        Until => format!("Until {}:", condition(action, &target)),
        Call => {
            let given =
                action.params.iter().map(|(name, value)| format!(", with {name} \"{}\"", value.texts().concat()));
            format!("Do version {} of {text}{}:", action.version.unwrap_or_default(), given.format(""))
        }
        End => "End of the block".to_owned(),
        Fail => format!("Stop with the error {quoted}"),
    }
}

fn condition(action: &Action, target: &str) -> String {
    let Some(Predicate { left, operator, right, compare_as }) = action.condition.as_deref() else {
        return String::new();
    };
    let is_the_month = *compare_as == Reading::Month && action.target.is_none() && action.elements.is_empty();
    let target = if is_the_month { "the month shown" } else { target };
    match (right, action.text()) {
        (Some(right), _) => format!("{} {operator} \"{right}\"", left.as_deref().unwrap_or(target)),
        (None, "") => format!("{target} {operator}"),
        (None, text) => format!("\"{text}\" {operator} in {target}"),
    }
}

fn selector(selector: &str) -> String {
    format!("`{selector}`")
}

fn element(element: &Element) -> String {
    let kind = match element.role.as_str() {
        "textbox" | "searchbox" | "spinbutton" => "field",
        "combobox" | "listbox" => "list",
        "menuitem" => "menu item",
        "clickable" | "generic" | "" => "element",
        role => role,
    };
    let mut names = [element.name.as_str(), &element.label, &element.column, element.attribute("placeholder")];
    // A text's name is its content, which says less than its label does.
    if element.role == "text" {
        names.rotate_left(1);
    }
    let name = names.into_iter().find(|text| is_telling(text)).map(|name| format!("\"{name}\" ")).unwrap_or_default();
    let row = element.row.iter().filter(|cell| is_telling(cell) && **cell != element.name).join(", ");
    match element.section.last() {
        _ if !row.is_empty() => format!("the {name}{kind} in the row with \"{row}\""),
        Some(section) if is_telling(section) => format!("the {name}{kind} under \"{section}\""),
        _ => format!("the {name}{kind}"),
    }
}

fn is_telling(text: &str) -> bool {
    !matches!(text, "" | "{{*}}")
}
