"""Thin commands. Heavy libraries load only in the commands that use them."""

import resource
import sys

# Under `ulimit -f`, Python 3.11 keeps bytecode that was cut short, and every later run then fails.
if resource.getrlimit(resource.RLIMIT_FSIZE)[0] != resource.RLIM_INFINITY:
    sys.dont_write_bytecode = True
