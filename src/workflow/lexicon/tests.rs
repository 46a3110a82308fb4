use super::*;

#[test]
fn messages_are_told_apart() {
    let wordings = [
        (
            Some(Notice::NotFound),
            "No such customer; No matching records; 0 results; Error: member not found; No orders were found",
        ),
        (
            Some(Notice::Failure),
            "Something went wrong; Not saved; Payment failed; We couldn’t save that; Email is required",
        ),
        (Some(Notice::Loading), "Loading…; Please wait; Searching members..."),
        (Some(Notice::Success), "Saved; Thanks!; The user was added successfully.; Saved with no errors"),
        (None, "10 results; Loading dock; No dues; Terror in the aisles; Lost and found"),
    ];
    for (notice, texts) in wordings {
        for text in texts.split("; ") {
            assert_eq!(Notice::of(text), notice, "{text}");
        }
    }
}

#[test]
fn every_language_names_its_ideas_as_english_does() {
    let says = |text: &str| Meaning::of(text, Voice::Command);
    for word in ["Speichern", "Enregistrer", "Guardar", "Salva", "Opslaan", "Salvar", "保存する"] {
        assert_eq!(says(word), says("Save"), "{word}");
    }
    for (was, is) in [
        ("Speichern", "Nicht speichern"),
        ("Löschen", "Alle löschen"),
        ("Guardar", "No guardar"),
        ("保存", "保存しない"),
        ("削除", "一括削除"),
    ] {
        assert_eq!(says(was).likeness(&says(is)), Likeness::Opposed, "{is}");
    }
}
