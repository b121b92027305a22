import textwrap

import pytest

from earmark_ingest.document import UnreadableError
from earmark_ingest.markdown import read_markdown
from earmark_ingest.plain_text import read_text

READERS = pytest.mark.parametrize("read", [read_markdown, read_text])


def parts(document):
    return [(block.kind, block.text) for block in document.blocks]


def test_markdown_gives_each_kind_of_block():
    source = r"""
        ---
        title: "Tides: A Study"
        author: [A. One, {name: B. Two}]
        ---
        ## Method {#method}

        We *use* [a gauge](http://localhost/gauge) and $a_i * b_i$,
        at \(x^2\).[^1] It costs $5 or $6.

        $$ h = a \tag{2} $$

        | Port | Height |
        |---|---|
        | Hull | 7.5 |

        ![Figure 1: The tide.](tide.png)

        1. Wait.
        1. Look.

        ```
        run()
        ```

        [^1]: A note.
    """
    document = read_markdown(textwrap.dedent(source).encode(), "tides.md")
    assert (document.title, document.authors) == ("Tides: A Study", ["A. One", "B. Two"])
    assert parts(document) == [
        ("title", "Tides: A Study"),
        ("heading", "Method"),
        ("paragraph", "We use a gauge and $a_i * b_i$, at $x^2$. It costs $5 or $6."),
        ("equation", "$$h = a \\tag{2}$$"),
        ("table", "Port: Hull; Height: 7.5"),
        ("caption", "Figure 1: The tide."),
        ("paragraph", "1. Wait."),
        ("paragraph", "2. Look."),
        ("code", "run()"),
        ("footnote", "A note."),
    ]
    assert (document.blocks[1].level, document.blocks[3].label) == (1, "2")


def test_html_gives_only_what_a_reader_would_see():
    source = (
        b"<script>go()</script>\n\n<!-- note -->\n\nH<sub>2</sub>O is <b>wet</b>, <unk> is not."
    )
    assert parts(read_markdown(source, "a.md")) == [("paragraph", "H_{2}O is wet, <unk> is not.")]


@READERS
def test_a_file_with_no_title_is_named_after_itself(read):
    document = read(b"It begins at once.\n\nIt ends.", "notes.txt")
    assert (document.title, len(document.blocks)) == ("notes", 2)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_wrapped_text_is_rejoined(gap):
    first = (
        "The sea-level gauge was read each hour, and every read-\n"
        "ing was compared with the model of the long-term sea-\nlevel trend."
    )
    second = "A second paragraph follows the first one, and it has\ntwo lines."
    text = gap.join(["Tides of the North", "1 Introduction", first, second])
    assert parts(read_text(text.encode(), "a.txt")) == [
        ("title", "Tides of the North"),
        ("heading", "1 Introduction"),
        (
            "paragraph",
            "The sea-level gauge was read each hour, and every reading was compared with the "
            "model of the long-term sea-level trend.",
        ),
        ("paragraph", second.replace("\n", " ")),
    ]


@READERS
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, newline):
    text = "Café\n====\n\nIt was “naïve” – and cost\n€5.\n".replace("\n", newline)
    assert parts(read(text.encode(encoding), "a")) == [
        ("title", "Café"),
        ("paragraph", "It was “naïve” – and cost €5."),
    ]


@READERS
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Where λmax = Maximum value of the matrix n = Number of rows", "utf-8"),
        ("There are n × (n-1) / 2 pairs.", "utf-8"),
        ("Plain words. " * 20_000 + "A café.", "cp1252"),
        ("The naïve model — it’s “simple” — ran at 37 °C in Müller’s café.", "mac-roman"),
        ("It has no byte order mark.", "utf-16-le"),
        ("水位は一時間ごとに測定され、誤差はとても小さかった。", "shift_jis"),
    ],
    ids=["greek", "sign", "late accent", "mac", "no mark", "japanese"],
)
def test_a_few_unusual_characters_are_read_rightly(read, text, encoding):
    assert parts(read(text.encode(encoding), "a")) == [("paragraph", text)]


@READERS
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a PDF, Markdown or text"),
        (b"<!DOCTYPE html><p>Please sign in.", "not a PDF, Markdown or text"),
        (b"word " * 1_000_001, "5,000,000 characters"),
    ],
    ids=["nothing", "blank", "picture", "web page", "huge"],
)
def test_bad_input_names_its_cause(read, data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(data, "a")


@pytest.mark.parametrize(
    ("source", "blocks"),
    [
        ("---\nIt opens with a rule.\n\n---\n", [("paragraph", "It opens with a rule.")]),
        ("---\ntitle: Tides: A Study\n---\n", [("title", "Tides: A Study")]),
        ("---\nabstract: It rose.\n---\n", [("heading", "Abstract"), ("paragraph", "It rose.")]),
        ("[TOC]\n\n::: {.aside}\nIt is ==wet==.\n:::", [("paragraph", "It is wet.")]),
        ("> [!NOTE]\n> H~2~O has 2^10^ uses.", [("paragraph", "Note: H_{2}O has 2^{10} uses.")]),
        (r"Smith \(2019\) agrees.", [("paragraph", "Smith (2019) agrees.")]),
        (
            "**References**\n\n[1] First.\n[2] Second.",
            [("heading", "References"), ("paragraph", "[1] First."), ("paragraph", "[2] Second.")],
        ),
        (
            "<table><tr><th>Port<th>Height<tr><td>Hull</td><td>7.5</td></tr></table>",
            [("table", "Port: Hull; Height: 7.5")],
        ),
    ],
)
def test_markdown_as_people_and_exporters_write_it(source, blocks):
    assert parts(read_markdown(source.encode(), "a.md")) == blocks


@pytest.mark.parametrize(
    "table", ["Port    Height\n----    ------\nHull    7.5", "Port\tHeight\nHull\t7.5"]
)
def test_columns_of_text_are_a_table(table):
    found = parts(read_text(f"It rose.\n\n{table}".encode(), "a.txt"))
    assert found == [("paragraph", "It rose."), ("table", "Port: Hull; Height: 7.5")]
