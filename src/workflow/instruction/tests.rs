use serde_json::{Value, json};

use super::*;

/// Slots named `items` are lists, those named `choice` are selected, and the rest are typed.
fn fitted(instruction: &str, task: &str) -> Value {
    let names = template::slots(instruction).into_iter().map(|slot| slot.name).unique().collect_vec();
    let parameter = |name: &&str| json!({"name": name, "type": if *name == "items" { "list" } else { "string" }});
    let action = |name: &&str| {
        let kind = if *name == "choice" { "select" } else { "type" };
        json!({"action_type": kind, "target": "#a", "value": template::slot(name, None)})
    };
    let definition = json!({
        "name": "task",
        "instruction": instruction,
        "parameters": names.iter().map(parameter).collect_vec(),
        "actions": names.iter().map(action).collect_vec(),
    });
    let values = fit(&serde_json::from_value(definition).unwrap(), task);
    assert!(values.is_none() || might_fit(task)(instruction), "{task} was ruled out");
    json!(values)
}

const TODOS: &str = "Add {{items|count}} todos: '{{items}}', then delete '{{todo}}'";

#[test]
fn the_same_words_fit_whatever_their_case_spacing_and_quotes() {
    for (instruction, task, expected) in [
        ("Look up {{name}}.", "  look  UP Mary O'Neil!", json!({"name": "Mary O'Neil"})),
        ("Look up {{name}}", "Look up Dr. J. Smith-Jones.", json!({"name": "Dr. J. Smith-Jones"})),
        ("Look up {{name}}", "Look up \"Johnson and Johnson\"", json!({"name": "Johnson and Johnson"})),
        ("Post '{{text}}' now", "Post “It's late, then stop.” now", json!({"text": "It's late, then stop."})),
        ("Post '{{text}}' now", "Post 'Mom's {{pin}}' now", json!({"text": "Mom's {{pin}}"})),
        ("ZIP: {{zip}} DOB: {{dob}}", "zip:10001 dob: 1/2/1990", json!({"dob": "1/2/1990", "zip": "10001"})),
        ("Pick {{choice}} and save", "Pick Trinidad and Tobago and save", json!({"choice": "Trinidad and Tobago"})),
        ("Mail {{address}}.", "Mail a.b@c.test.", json!({"address": "a.b@c.test"})),
        ("查找{{name}}的余额", "查找王小明的余额", json!({"name": "王小明"})),
    ] {
        assert_eq!(fitted(instruction, task), expected, "{task}");
    }
}

#[test]
fn a_list_may_have_any_length() {
    let select = "Select {{items}} and click Submit.";
    for (instruction, task, expected) in [
        (TODOS, "Add two todos: 'A b' and 'C, d', then delete 'E'", json!(["A b", "C, d"])),
        (TODOS, "Add 3 todos: \"A\", \"B\", and \"C\", then delete \"E\".", json!(["A", "B", "C"])),
        (TODOS, "Add one todo: 'A', then delete 'E'", json!(["A"])),
        (select, "Select aX, b2, C and click Submit.", json!(["aX", "b2", "C"])),
        (select, "Select red and light blue and click Submit", json!(["red", "light blue"])),
        (select, "Select nothing and click Submit.", json!([])),
    ] {
        assert_eq!(fitted(instruction, task)["items"], expected, "{task}");
    }
}

#[test]
fn another_or_a_doubtful_task_does_not_fit() {
    for (instruction, task) in [
        ("Add todo {{title}}", "Delete todo milk"),
        ("Add todo {{title}}", "Do not add todo milk"),
        ("Add todo {{title}}", "Add todo"),
        ("Add todo {{title}}", "Add todo milk, then delete it"),
        ("Add todo {{title}}", "Add todo milk and archive the rest"),
        ("Add todo {{title}}", "Add todo milk. Remove the others"),
        ("Add todo {{title}}", "Add todo milk unless it is there"),
        ("Add todo '{{title}}'", "Add todo 'milk' and delete 'eggs'"),
        ("Add todo '{{title}}'", "Add todo 'milk' and 'eggs'"),
        ("Delete '{{title}}'", "Delete all todos"),
        ("Look up {{name}}", "Look up Ann Lee in the archive"),
        ("Look up {{name}}", "Look up Ann Lee delete her"),
        ("Look up {{name}}", "Look up Ann Lee and Bo Chen"),
        ("Pick {{choice}}", "Pick Chad and delete the account"),
        ("Add {{first}} {{last}}", "Add Mary Ann Lee"),
        ("Send {{text}} to {{title}}", "Send go to bed to Ann"),
        ("Find {{name}} and call {{name}}", "Find Ann and call Bo"),
        ("Select {{items}}", "Select A, B and delete C"),
        ("{{text}}", "anything"),
        (TODOS, "Add three todos: 'A' and 'B', then delete 'C'"),
    ] {
        assert_eq!(fitted(instruction, task), Value::Null, "{task}");
    }
}

#[test]
fn a_task_with_countless_readings_is_refused() {
    let instruction = format!("Set {} done", (0..30).map(|index| format!("{{{{v{index}}}}}")).join(" "));
    assert_eq!(fitted(&instruction, &format!("Set {}", "x ".repeat(200))), Value::Null);
}

#[test]
fn the_longest_list_fits_and_a_search_through_many_lists_gives_up() {
    let quoted = |count| vec!["'a'"; count].join(",");
    assert_eq!(fitted("Add {{items}}", &format!("Add {}", quoted(1000))), json!({"items": vec!["a"; 1000]}));
    let many_lists = format!("Add {}", ["{{items}}"; 1500].join(","));
    assert_eq!(fitted(&many_lists, &format!("Add {}", quoted(4000))), Value::Null);
}

#[test]
fn a_longer_list_than_the_instruction_has_does_not_fit() {
    let instruction = "Order {{n}} {{part}} and {{m}} {{other}}";
    assert_eq!(fitted(instruction, "Order 14 Cams, 8 Rods and 90 Clips"), json!(null));
    assert_eq!(fitted("Invite {{one}} and {{other}}", "Invite Ann, Bo and Wen"), json!(null));
    let dates = fitted("Export between {{from}} and {{to}}", "Export between May 3, 2031 and May 9, 2031");
    assert_eq!(dates["from"], "May 3, 2031");
}

#[test]
fn a_value_ends_where_a_task_goes_on_in_any_language() {
    for (instruction, value, more) in [
        ("Suche den Kunden {{name}}", "Jan van der Berg", " und lösche ihn"),
        ("Busca al cliente {{name}}", "Ana de la Cruz", " y luego bórralo"),
        ("Cherche le client {{name}}", "Zoé Le Goff", " puis supprime-le"),
        ("Pesquise o produto {{name}}", "Vitamina E", " mas não o apague"),
        ("顧客の{{name}}", "さとう花子", "を削除してから鈴木"),
        ("Etsi asiakas {{name}}", "Matti Virtanen", " ja poista hänet"),
    ] {
        let task = instruction.replace("{{name}}", value);
        assert_eq!(fitted(instruction, &task), json!({"name": value}));
        assert_eq!(fitted(instruction, &(task + more)), Value::Null, "{more}");
    }
}
