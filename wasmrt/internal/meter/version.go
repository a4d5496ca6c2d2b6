package meter

// Version changes whenever Rewrite's output does, so that code compiled from older output is not reused.
const Version = "1"
