"""Code that is quoted in prose: calls, names with a scope, files and paths."""

import re

_FILE = re.compile(
    r"\.(?<=\w\.)(?=(?:py|ipynb|js|cpp|java|sh|txt|csv|tsv|json|yaml|xml|html|pdf|docx|xlsx|zip)\b)"
)
_BARE_ENDING = re.compile(
    r"(?:(?<=[a-z,] )\.(?=[a-z]{2}|[a-z] )|(?<=[Tt]he )\.(?=[A-Z])|(?<!\S)\*\.(?=[A-Za-z]))"
)
_PATH = re.compile(r"""(?<![^\s("“‘'=])~?(?:/+[A-Za-z_@*][\w.@*-]*){2,}""")
_EMPTY_CALL = re.compile(r"\(\)(?<=\w..)")
_SCOPE = re.compile(r"::(?<=\w::)(?!:)")
_INDEX = re.compile(r"\[(?<=\w\[)([ijknt])\]")
_VARIABLE = re.compile(r"\$(?<![A-Z\d]\$)(?=[a-z])")


def say_code(text: str) -> str:
    text = _FILE.sub(" dot ", text)
    if " ." in text or "*." in text:
        text = _BARE_ENDING.sub(" dot ", text)
    if text.count("/") > 1:
        text = _PATH.sub(lambda path: path[0].lstrip("~").replace("/", " slash "), text)
    if "()" in text:
        text = _EMPTY_CALL.sub("", text)
    if "::" in text:
        text = _SCOPE.sub(" ", text)
    if "[" in text:
        text = _INDEX.sub(r" of \1", text)
    if "$" in text:
        text = _VARIABLE.sub(" ", text)
    return text.replace(" <- ", " ← ")
