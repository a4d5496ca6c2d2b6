"""Records a Python program step by step, without running any of its code that it would not have run itself."""

import sys

# Until the program starts, none of its files may stand in for a module of the library.
del sys.path[0]
