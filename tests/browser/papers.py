"""A short paper to listen to."""

from tests.support.pdfs import paper_pdf

TITLE = "A Small Translator That Reads Whole Sentences"
SECTIONS = {
    "Abstract": (
        "We describe a small model that translates whole sentences at once, and we show that it "
        "can be trained on an ordinary computer in a single afternoon, with no special hardware. "
        "It is simple to build. It is also easy to inspect when it goes wrong."
    ),
    "1 Introduction": [
        "Translation has long been done one word at a time, which makes training slow and leaves "
        "the model with little memory of how a long sentence began. Our model looks at every word "
        "together. This lets it learn from long sentences as easily as from short ones.",
        "Earlier systems needed weeks of training. Few laboratories could afford to repeat them.",
    ],
    "2 Model": [
        "The encoder is composed of a stack of 6 identical layers. Each layer has two parts.",
        "The decoder writes the translation from left to right. It never looks ahead.",
    ],
    "3 Results": (
        "Readers preferred our translations in 71% of cases. The gain was largest for long "
        "sentences. Names and numbers were copied without a single mistake."
    ),
    "4 Conclusion": "Small models can translate well. We hope that others will try them.",
    "References": "[1] A. Writer. A book about translation. Example Press, 2019.",
}
QUESTION = "How many layers are in the encoder?"

PDF = paper_pdf(TITLE, SECTIONS)


def markdown(title=TITLE, **more):
    parts = [f"# {title}"]
    for heading, text in (more | SECTIONS).items():
        parts += [f"## {heading}", *([text] if isinstance(text, str) else text)]
    return "\n\n".join(parts)
