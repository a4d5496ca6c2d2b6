/**
 * Passes on each piece of a stream once, however often its program starts again.
 * Like the judge's, it counts lines, so that a random number of another length garbles nothing.
 */
export class Once {
  private delivered = { lines: 0, column: 0 };
  private skip = { ...this.delivered };

  restart(): void {
    this.skip = { ...this.delivered };
  }

  /** Returns the part of the text that has not been shown. */
  fresh(text: string): string {
    const { skip, delivered } = this;
    let start = 0;
    for (; skip.lines > 0; skip.lines--) {
      start = text.indexOf("\n", start) + 1;
      if (start === 0) return "";
    }
    if (skip.column > 0) {
      const lineEnd = text.indexOf("\n", start);
      const seen = Math.min(skip.column, (lineEnd < 0 ? text.length : lineEnd) - start);
      start += seen;
      skip.column = lineEnd < 0 ? skip.column - seen : 0;
    }

    const fresh = text.slice(start);
    let lineStart = 0;
    for (let end = fresh.indexOf("\n"); end >= 0; end = fresh.indexOf("\n", lineStart)) {
      lineStart = end + 1;
      delivered.lines++;
      delivered.column = 0;
    }
    delivered.column += fresh.length - lineStart;
    return fresh;
  }
}
