function roman(n) {
  return "";
}
