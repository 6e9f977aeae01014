"""Drawing. This is the only package that knows reportlab."""
