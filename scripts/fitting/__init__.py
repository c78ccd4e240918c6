"""Fits the judges and networks that ship. See scripts/fit-hearing and scripts/fit-packs."""
