"""The DOM counts a text in UTF-16 units, and Python in characters."""


def dom_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
