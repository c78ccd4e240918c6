"""The table screen: a web page for a phone, tablet or television."""
