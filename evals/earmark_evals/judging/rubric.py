"""What the judge scores, and how well an answer must do."""

import hashlib

FAITHFULNESS, RELEVANCY, CORRECT, SPEAKABLE = (
    "Faithfulness",
    "Answer Relevancy",
    "Correct",
    "Speakable",
)
THRESHOLDS = {FAITHFULNESS: 0.8, RELEVANCY: 0.7, CORRECT: 0.7, SPEAKABLE: 0.7}

CORRECT_STEPS = [
    "Work out what the input asks for, and find the facts of the expected output that answer it.",
    "Check that the actual output gives each of those facts. Other words, another language, and a "
    "figure in words or rightly rounded are all the same fact.",
    "If the expected output corrects something that the input assumes, the actual output must "
    "correct it too.",
    "Score low for a figure, name or claim that conflicts with the expected output. Take nothing "
    "off for further detail that does not conflict.",
]
SPEAKABLE_STEPS = [
    "A synthetic voice reads the actual output to someone who cannot see it. Judge only how it "
    "sounds, and not whether it is true.",
    "Score low for what a voice would stumble on: symbols, markup, passage ids, citation marks, "
    "or a variable and its subscript run together as one word.",
    "Score low for sentences too long or too nested to follow in one hearing, and for rows of "
    "figures.",
    "Figures in words and letters spelled apart are right. So is Hindi in Latin letters, mixed "
    "with English terms.",
]

HASH = hashlib.sha256(repr([THRESHOLDS, CORRECT_STEPS, SPEAKABLE_STEPS]).encode()).hexdigest()[:12]
