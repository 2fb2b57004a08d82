"""Which function writes which kind of token."""

from ldk.markdown.elements import blocks, cells, code, divs, formulas, images, inlines, raw, shortcodes
from ldk.markdown.html import references
from ldk.markdown.html.private import unless_hidden
from ldk.markdown.html.writer import Handler

HANDLERS: dict[str, Handler] = {
    "paragraph": blocks.paragraph,
    "heading": blocks.heading,
    "pause": blocks.pause,
    "hr": blocks.rule,
    "line_block": blocks.line_block,
    "blockquote": blocks.quotation,
    "list": blocks.list_block,
    "definitions": blocks.definitions,
    "table": unless_hidden(blocks.table),
    "div": divs.div,
    "fence": cells.fence,
    "unseen_fence": cells.unseen_fence,
    "code_block": code.indented_code,
    "printout": code.printout,
    "html": raw.block,
    "tag": raw.inline_tag,
    "maths": unless_hidden(formulas.formula),
    "definition": formulas.definition,
    "tex": formulas.bare_command,
    "image": images.image,
    "shortcode": shortcodes.shortcode,
    "mention": references.mention,
    "citation": references.citation,
    "footnote": references.inline_footnote,
    "footnote_reference": references.footnote_reference,
    "span": inlines.span,
    "script": inlines.script,
    "code_inline": unless_hidden(inlines.code),
    "link_open": unless_hidden(inlines.link),
    "text_special": inlines.literal,
    "mistake": inlines.mistake,
    "softbreak": inlines.line_break,
    "hardbreak": inlines.line_break,
    **dict.fromkeys(
        ("em_open", "em_close", "strong_open", "strong_close", "s_open", "s_close", "link_close"),
        inlines.emphasis,
    ),
}
