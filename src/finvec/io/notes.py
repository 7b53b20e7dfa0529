"""Notes on how a user's files were read. They are shown in English in the log, and in any language in the report."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator


class Note(str):
    """An English sentence that remembers its key and values, so that it can be written again in another language."""

    key: str
    values: dict[str, Any]
    """Strings, whole numbers, other notes, or lists of those."""

    @classmethod
    def of(cls, key: str, english: str, /, **values: Any) -> "Note":
        """As in `Note.of("header_line", "the header is on line {line}", line=3)`.

        Other languages have the sentence under `key` in the table `[messages]` of the report's texts.
        """
        return cls._with(_filled(english, values, {}), key, values)

    @classmethod
    def _with(cls, text: str, key: str, values: dict[str, Any]) -> "Note":
        note = cls(text)
        note.key, note.values = key, values
        return note


def _filled(sentence: str, values: Mapping[str, Any], translations: Mapping[str, str]) -> str:
    def written(value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(map(written, value))
        return translate(value, translations) if isinstance(value, Note) else str(value)

    return sentence.format_map({name: written(value) for name, value in values.items()})


def translate(note: str, translations: Mapping[str, str]) -> str:
    """The note in another language, or in English if that has no entry. A plain string is its own key."""
    if isinstance(note, Note) and note.key in translations:
        return _filled(translations[note.key], note.values, translations)
    return translations.get(note, str(note))


def note_to_json(note: Any) -> Any:
    """A note, or a list of them, as JSON: `{"text": "the header is on line 3", "key": ..., "values": {"line": 3}}`."""
    if isinstance(note, list):
        return list(map(note_to_json, note))
    if isinstance(note, Note):
        values = {name: note_to_json(value) for name, value in note.values.items()}
        return {"text": str(note), "key": note.key, "values": values}
    return note


def note_from_json(content: Any) -> Any:
    """The note, or list of notes, that `note_to_json` wrote. A plain string stays one."""
    match content:
        case list():
            return list(map(note_from_json, content))
        case {"text": text, "key": key, "values": dict(values)}:
            return Note._with(text, key, {name: note_from_json(value) for name, value in values.items()})
    return content


StoredNotes = Annotated[list[str], PlainValidator(note_from_json), PlainSerializer(note_to_json)]
"""The type of a pydantic field whose notes keep their keys in JSON."""
