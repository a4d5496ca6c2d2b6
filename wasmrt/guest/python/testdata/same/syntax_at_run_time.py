import traceback, warnings

traceback.print_stack()
warnings.warn("careful")
print("running")
eval("1 +")
