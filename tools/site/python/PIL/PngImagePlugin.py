class PngInfo:
    def add_text(self, key: str, text: str) -> None:
        """A preview is never saved, so it need not say who made it."""
