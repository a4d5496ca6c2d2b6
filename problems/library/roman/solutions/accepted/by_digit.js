const SHAPES = ["", "0", "00", "000", "01", "1", "10", "100", "1000", "02"];

function roman(n) {
  let numeral = "";
  for (const symbols of ["IVX", "XLC", "CDM", "M"]) {
    numeral = SHAPES[n % 10].replace(/\d/g, (i) => symbols[i]) + numeral;
    n = Math.floor(n / 10);
  }
  return numeral;
}
