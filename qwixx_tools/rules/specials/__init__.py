"""The special rules that a template can switch on.

Each is one file, named after its key in a template, and gives its class as RULE. They know nothing
of each other, and only the edition loader knows them.
"""
