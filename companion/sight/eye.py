"""The former name of the code recogniser."""

from companion.sight.code_recogniser import CodeRecogniser as Eye

__all__ = ["Eye"]
