"""Random models with known solutions, and the check of minimo against them.

A seed makes one `Problem`, to which one to three of the `families` each add some equations and
their solution, and a second one with a single family. `disguises` writes each in several ways that
mean the same, `trial` simulates these, and `solution` judges the rows.
`model` is the model's text, in pieces that can be rearranged.
"""
