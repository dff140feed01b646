"""This computer's notes, switch and status. Nothing sent here reaches the server."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from app import limits
from app.device import notes, settings
from app.device.client import Json
from app.device.errors import DeviceError
from app.device.notes import search_notes
from app.device.status import full_status

router = APIRouter(prefix="/device")


class NoteChanged(DeviceError):
    status, code = 412, "stale_version"


class NewNote(BaseModel):
    """The limits are stated here too, so that the page can word a refusal."""

    model_config = ConfigDict(str_strip_whitespace=True)

    text: str = Field(min_length=1, max_length=limits.TEXT_CHARS)
    title: str | None = Field(None, max_length=limits.TITLE_CHARS)


class NoteEdit(NewNote):
    seen_text: str
    """The text that the edit began from; the file may be open in an editor too."""


class Switch(BaseModel):
    hand_over: bool


@router.get("/notes")
def list_notes(query: str = "") -> Json:
    found = [hit.note for hit in search_notes(query)] if query else notes.list_notes()
    return {"items": [note.as_json() for note in found], "faults": notes.faults()}


@router.post("/notes", status_code=201)
def add_note(new: NewNote) -> Json:
    return notes.add_note(new.text, new.title).as_json()


@router.get("/notes/{note_id}")
def get_note(note_id: str) -> Json:
    return notes.read_note(note_id).as_json()


@router.patch("/notes/{note_id}")
def edit_note(note_id: str, edit: NoteEdit) -> Json:
    if notes.read_note(note_id).text.strip() != edit.seen_text:
        raise NoteChanged("The note changed after you opened it.")
    return notes.update_note(note_id, edit.text, edit.title).as_json()


@router.delete("/notes/{note_id}", status_code=204)
def delete_note(note_id: str) -> None:
    notes.delete_note(note_id)


@router.get("/settings")
def get_switch() -> Switch:
    return Switch(hand_over=settings.hands_over())


@router.patch("/settings")
def set_switch(wanted: Switch) -> Switch:
    settings.set_hand_over(wanted.hand_over)
    return wanted


@router.get("/status")
def get_status() -> Json:
    return full_status()
