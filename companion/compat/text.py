"""What `companion.text` offered for telling encodings apart."""

import codecs


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, if that is what the data begins as."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data.count(0) > len(data) // 4:
        return "utf-16-le" if data[1::2].count(0) > data[0::2].count(0) else "utf-16-be"
    return None
