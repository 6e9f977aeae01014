"""Text that a spreadsheet would take for something else, on the way in and on the way out."""

# How a formula's error is saved in a CSV file, in the product's languages.
FORMULA_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!"}
FORMULA_ERRORS |= {"#BEZUG!", "#NV", "#WERT!", "#ZAHL!", "#DEEL/0!", "#N/B", "#NAAM?", "#VERW!"}
FORMULA_ERRORS |= {"#WAARDE!", "#NOM?", "#VALEUR!", "#¡DIV/0!", "#N/D", "#¡REF!", "#¡VALOR!"}


def needs_apostrophe(text: str) -> bool:
    """A leading one keeps a spreadsheet from taking a name for a formula or its error."""
    bare = text.lstrip("'")
    return bare.startswith(("=", "+", "-", "@")) or bare in FORMULA_ERRORS
