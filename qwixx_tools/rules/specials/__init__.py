"""The special rules that a template can switch on. They know nothing of each other."""
