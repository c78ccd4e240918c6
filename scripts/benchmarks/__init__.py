import os

os.environ["COMPANION_OFFLINE"] = "1"  # a game is measured with the models that it is given
