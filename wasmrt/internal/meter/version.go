package meter

// Version keeps code compiled from older output from being reused. A test holds it to a hash of Rewrite's output.
const Version = "4cc5768d"
