"""Reads Markdown. Markup is dropped, mathematics stays as LaTeX, and HTML gives only its text."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from earmark_ingest.decoding import decode
from earmark_ingest.document import Block, Document, UnreadableError
from earmark_ingest.markdown.front_matter import read_front_matter
from earmark_ingest.markdown.html import html_blocks, untagged
from earmark_ingest.parts import part_named
from earmark_ingest.rows import table_text

_PARSER = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(front_matter_plugin)
    .use(footnote_plugin, inline=False, move_to_end=False)
    .use(amsmath_plugin)
    .use(dollarmath_plugin, allow_digits=False, double_inline=True)
)
_LATEX_INLINE = re.compile(r"\\\( *(.{1,600}?) *\\\)")
_LATEX_DISPLAY = re.compile(r"^ *\\\[(.{1,2000}?)\\\] *$", re.MULTILINE | re.DOTALL)
# Exporters also write \( and \[ for plain brackets.
_MATHEMATICS = re.compile(r"[=^_<>+]|\\[A-Za-z]|^[A-Za-z](?:\(.*\))?$")
_OPENING_RULE = re.compile(r"\A---+ *\n(?!\s*(?:#.*\n\s*)*[\w-]+ *:)")
_ENTRY = re.compile(r"\n(?=\[\d{1,3}\] [A-Z])")
# What Pandoc, GitHub and wikis add to Markdown, and a renderer does not show.
_DIRECTIVE = re.compile(
    r"^(?::{3,}.*|\[TOC\]|\[\[_TOC_\]\]|\\(?:newpage|tableofcontents)) *$", re.M
)
_ALERT = re.compile(r"^\[!(\w+)\][+-]?")
_HIGHLIGHT = re.compile(r"(?<!\S)==(\w[^=]*)(?<=\S)==(?!\w)")
_PANDOC_SCRIPT = re.compile(r"(?<=[^\W\d])~([\w+-]{1,8})~|\^([\w+−.-]{1,8})\^")
_CAPTION = re.compile(r"(?:Table|Figure|Fig\.) [A-Z]?\d+[.:]")


def read_markdown(data: bytes, file_name: str) -> Document:
    tree = SyntaxTreeNode(_PARSER.parse(_prepared(decode(data))))
    front = read_front_matter("".join(n.content for n in tree.children if n.type == "front_matter"))
    blocks = [block for block in _blocks(tree) if block.text.strip()]
    title = blocks.pop(0).text if blocks and _is_title(blocks, front.title) else front.title
    top = min((block.level for block in blocks if block.kind == "heading"), default=1)
    for block in blocks:
        block.level -= top - 1 if block.kind == "heading" else 0
    if front.abstract:
        blocks[:0] = [Block("heading", "Abstract", level=1), Block("paragraph", front.abstract)]
    if title:
        blocks.insert(0, Block("title", title))
    if not blocks:
        raise UnreadableError("This file is empty: it has no words to read.")
    return Document(title or PurePath(file_name).stem, blocks, front.authors)


def _prepared(source: str) -> str:
    """With every formula in dollar signs, and each reference entry in a paragraph of its own."""
    source = _LATEX_DISPLAY.sub(lambda found: _in_dollars(found, "$$"), source)
    source = _LATEX_INLINE.sub(lambda found: _in_dollars(found, "$"), source)
    source = _DIRECTIVE.sub("", source)
    return _ENTRY.sub("\n\n", _OPENING_RULE.sub("", source.lstrip("\n")))


def _in_dollars(found: re.Match[str], sign: str) -> str:
    return f"{sign}{found[1]}{sign}" if _MATHEMATICS.search(found[1]) else found[0]


def _is_title(blocks: Sequence[Block], declared: str) -> bool:
    first = blocks[0]
    if declared:
        return first.kind == "heading" and first.text.casefold() == declared.casefold()
    is_section = part_named(first.text) or re.match(r"1\.? ", first.text)
    return first.kind == "heading" and not is_section


def _blocks(parent: SyntaxTreeNode) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading":
                title = re.sub(r" ?\{[#.][^{}]*\}$", "", _text(node))
                yield Block("heading", title, level=int(node.tag[1]))
            case "paragraph":
                yield _paragraph(node)
            case "table":
                yield Block("table", _table(node))
            case "math_block" | "math_block_label" | "amsmath":
                yield _equation(node.content, node.info)
            case "fence" if node.info.strip() == "math":
                yield _equation(node.content, "")
            case "fence" | "code_block":
                yield Block("code", node.content.strip("\n"), narrated=False)
            case "html_block":
                yield from html_blocks(node.content)
            case "footnote_reference":
                yield Block("footnote", " ".join(block.text for block in _blocks(node)))
            case _:
                yield from _blocks(node)


def _paragraph(node: SyntaxTreeNode) -> Block:
    parts = node.children[0].children
    if len(parts) == 1 and parts[0].type == "image":
        return Block("caption", _words(parts[0].to_tokens()[0].children or []))
    text, item = _text(node), node.parent
    is_bold = [part.type for part in parts if part.content or part.children] == ["strong"]
    if is_bold and part_named(text):
        return Block("heading", text, level=2)
    if item and item.type == "list_item" and item.info and item.children[0] is node:
        text = f"{_item_number(item)}. {text}"
    return Block("caption" if _CAPTION.match(text) else "paragraph", text)


def _item_number(item: SyntaxTreeNode) -> int:
    """Writers may number every item 1, and leave the counting to the renderer."""
    first = item.siblings[0]
    return (
        int(item.info) if item.info != first.info else int(first.info) + item.siblings.index(item)
    )


def _equation(latex: str, label: str) -> Block:
    tag = re.search(r"\\tag\*?\{([^{}]*)\}", latex)
    return Block("equation", f"$${' '.join(latex.split())}$$", label=tag[1] if tag else label)


def _table(node: SyntaxTreeNode) -> str:
    table_rows = (row for part in node.children for row in part.children)
    headers, *rows = [[_text(cell) for cell in row.children] for row in table_rows]
    return table_text(headers, rows)


def _text(node: SyntaxTreeNode) -> str:
    return _words([token for inline in node.to_tokens() for token in inline.children or []])


def _words(tokens: Sequence[Token]) -> str:
    parts, hidden = [], False
    for token in tokens:
        if token.type in ("s_open", "s_close") or re.match(r"</?(?:script|style)\b", _html(token)):
            hidden = token.type != "s_close" and not token.content.startswith("</")
        elif not hidden:
            parts.append(_word(token))
    return " ".join("".join(parts).split())


def _html(token: Token) -> str:
    return token.content.lower() if token.type == "html_inline" else ""


def _word(token: Token) -> str:
    match token.type:
        case "text":
            text = _HIGHLIGHT.sub(r"\1", _ALERT.sub(lambda a: f"{a[1].title()}:", token.content))
            return _PANDOC_SCRIPT.sub(lambda s: f"_{{{s[1]}}}" if s[1] else f"^{{{s[2]}}}", text)
        case "code_inline":
            return token.content
        case "math_inline" | "math_inline_double":
            return f"${token.content}$"
        case "softbreak" | "hardbreak":
            return " "
        case "html_inline":
            return untagged(token.content)
        case _:
            return ""
