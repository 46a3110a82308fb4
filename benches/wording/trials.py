"""Prints rewordings that others wrote, as JSON: one label as two applications' translators put it.

Two catalogs that translate the same English label differently give a pair. For English it is the other way round:
two labels that German and French translators both gave one translation. The labels next to the second in its catalog
come from the same template, and stand for the rest of its page.
"""

import json
import random
import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import polib

# The last three have no lexicon.
LANGUAGES = ["de", "es", "fr", "pt", "ja", "pl", "tr", "ru"]
NEIGHBOURS = 11
MOST_PER_LANGUAGE = 600
LABEL = re.compile(r"[A-Za-z][A-Za-z' -]{1,30}")


@dataclass(frozen=True)
class Label:
    application: str
    catalog: Path
    english: str
    translation: str
    is_field: bool


def plain(text: str) -> str:
    # A desktop client marks a menu's key as "_Save" or "保存(_S)".
    return re.sub(r"\(_\w\)|_", "", text).strip(" .:…")


def labels(root: Path, language: str) -> list[Label]:
    found = []
    for path in sorted(root.rglob("*.po")):
        if not {language, f"{language}_BR", f"{language}.po"} & set(path.parts):
            continue
        for entry in polib.pofile(str(path)).translated_entries():
            english, translation = plain(entry.msgid), plain(entry.msgstr)
            if LABEL.fullmatch(english) and len(english.split()) <= 3 and translation:
                sources = " ".join(file for file, _ in entry.occurrences)
                is_field = bool(re.search(r"models|forms", sources)) or (entry.msgctxt or "").startswith("field:")
                found.append(Label(path.relative_to(root).parts[0], path, english, translation, is_field))
    return found


def trials(language: str, all_labels: list[Label], meaning: dict[Label, object]) -> list[dict[str, object]]:
    def wording(label: Label) -> str:
        return label.english if language == "en" else label.translation

    catalogs, synonyms = defaultdict(list), defaultdict(list)
    for label in meaning:
        synonyms[meaning[label]].append(label)
    for label in all_labels:
        catalogs[label.catalog].append(label)
    made = {}
    for group in synonyms.values():
        same = {wording(label).casefold() for label in group}
        for was, now in permutations(group, 2):
            pair = (wording(was).casefold(), wording(now).casefold())
            if was.application == now.application or pair[0] == pair[1] or pair in made:
                continue
            catalog = catalogs[now.catalog]
            place = catalog.index(now)
            nearest = [wording(catalog[at]) for at in sorted(range(len(catalog)), key=lambda at: abs(at - place))]
            others = list({text.casefold(): text for text in nearest[:60] if text.casefold() not in same}.values())
            role = "textbox" if was.is_field or now.is_field else "button"
            made[pair] = {
                "language": language,
                "role": role,
                "was": wording(was),
                "now": wording(now),
                "others": others[:NEIGHBOURS],
            }
    return random.Random(1).sample(list(made.values()), min(len(made), MOST_PER_LANGUAGE))


def main() -> None:
    root, *chosen = sys.argv[1:]
    by_language = {language: labels(Path(root), language) for language in LANGUAGES + chosen}
    french = {(label.application, label.english): label.translation.casefold() for label in by_language["fr"]}
    english: dict[Label, object] = {
        label: (label.translation.casefold(), french[label.application, label.english])
        for label in by_language["de"]
        if (label.application, label.english) in french
    }
    found = trials("en", by_language["de"], english)
    for language, its_labels in by_language.items():
        found += trials(language, its_labels, {label: label.english.casefold() for label in its_labels})
    found = [trial for trial in found if not chosen or trial["language"] in chosen]
    json.dump(found, sys.stdout, ensure_ascii=False)


main()
