"""DOC and RTF files, as anydoc parses them. It is only ever given bytes, for which it has no use of the network."""

from typing import Any, Literal

import anydoc

from retold.files.extraction.flow import Flow
from retold.files.extraction.losses import Losses
from retold.files.extraction.marks import GAP
from retold.files.limits import ENCRYPTED, Refusal

# anydoc knows nothing of colours, sizes and indents, so a reader first writes these into the file.
TINY_TEXT, INDENTED = "\ue0f0", "\ue0f1"


def converted(content: bytes, kind: Literal["doc", "rtf"], losses: Losses, tiny: str = TINY_TEXT) -> Flow:
    """`tiny` is the character that has been put in place of text too small to read."""
    try:
        document = anydoc.to_document(content, kind)
    except anydoc.EncryptedError as error:
        raise Refusal(ENCRYPTED) from error
    except anydoc.ResourceLimitError as error:
        raise Refusal(f"too large: past the parser's limit ({error.limit})") from error
    return _Converted(document, losses, tiny)


class _Converted(Flow):
    def __init__(self, document: anydoc.Document, losses: Losses, tiny: str) -> None:
        super().__init__(losses)
        self._unseen_assets, self._tiny = {asset.id: asset for asset in document.assets}, tiny
        self._blocks(document.blocks)
        for note in document.notes:
            with self.inside(note=note.id):
                self._blocks(note.blocks)
        for asset in self._unseen_assets.values():
            self.page = ""
            self.picture(asset.data)

    def _blocks(self, blocks: list[Any]) -> None:
        for block in blocks:
            with self.inside(block=True) as element:
                if block.kind != "paragraph":
                    element.look = element.look.but(
                        {"indent": None, "quoted": element.look.quoted or block.kind == "block_quote"}
                    )
                element.verbatim = block.kind == "code_block"
                self.data(block.text or "")
                self._inlines(block.content or [])
                self._blocks(block.blocks or [])
                cells = (
                    [slot.cell for row in block.table.grid for slot in row if slot.cell]
                    if block.table
                    else []
                )
                for part in block.list.items if block.list else cells:
                    self._blocks(part.blocks)

    def _inlines(self, inlines: list[Any]) -> None:
        for inline in inlines:
            if inline.kind == "line_break":
                self.break_line()
            elif inline.kind == "note_ref":
                self.call_note(inline.note_id)
            elif inline.kind == "image":
                asset = self._unseen_assets.pop(inline.source.asset_id, None)
                if asset or inline.source.asset_id is None:
                    self.picture(asset.data if asset else None)
            else:
                self._text(inline.text or "")
                self._inlines(inline.content or [])

    def _text(self, text: str) -> None:
        element = self.open[-1]
        if INDENTED in text:
            element.look = element.look.but({"indent": 36})
        for number, piece in enumerate(text.replace(INDENTED, "").split(self._tiny)):
            element.story.pieces += [GAP] * bool(number)
            self.data(piece)
