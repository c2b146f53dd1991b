"""Correct the bookmark titles, in which Chromium repeats a heading that starts a page."""

from collections.abc import Iterator
from pathlib import Path

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, TextStringObject


def set_bookmark_titles(path: Path, titles: list[str]) -> None:
    writer = PdfWriter(clone_from=path)
    bookmarks = walk_bookmarks(writer.get_outline_root())
    for bookmark, title in zip(bookmarks, titles, strict=True):
        bookmark[NameObject("/Title")] = TextStringObject(title)
    writer.write(path)


def walk_bookmarks(parent: DictionaryObject) -> Iterator[DictionaryObject]:
    reference = parent.get("/First")
    while reference is not None:
        bookmark = reference.get_object()
        yield bookmark
        yield from walk_bookmarks(bookmark)
        reference = bookmark.get("/Next")
