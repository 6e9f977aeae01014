"""The probability unit: three lessons, each with its pupils' pages, its plan and its slides."""
