export type Stream = "stdout" | "stderr" | "stdin";

export interface Span {
  stream: Stream;
  text: string;
  /** One of the eight terminal colours. */
  colour?: number;
}

/** A stretch of output that is drawn as a unit. A block that changes is replaced, so that the others need no redrawing. */
export interface Block {
  id: number;
  spans: readonly Span[];
  lines: number;
  size: number;
}

const BLOCK_LINES = 100;
const BLOCK_SIZE = 8_000;
/** Ten thousand lines, and the block being filled. */
export const KEPT_BLOCKS = 101;

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: terminal controls are what is being parsed
const CONTROL = /(\x1b\[[\d;?]{0,32}[A-Za-z]|\r)/;
const UNFINISHED = /(\x1b(\[[\d;?]{0,32})?|\r)$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: as above

/** What a terminal would show: the end of a program's output, with colours and carriage returns applied. */
export class Transcript {
  readonly blocks: Block[] = [{ id: 0, spans: [], lines: 0, size: 0 }];
  /** Whether the start has scrolled away. */
  clipped = false;
  private colour?: number;
  private overwriting = false;
  private readonly held = new Map<Stream, string>();

  write(stream: Stream, data: string): void {
    let text = (this.held.get(stream) ?? "") + data;
    // A control may straddle two messages.
    const unfinished = UNFINISHED.exec(text.slice(-40))?.[0] ?? "";
    this.held.set(stream, unfinished);
    text = text.slice(0, text.length - unfinished.length);

    for (const [index, piece] of text.split(CONTROL).entries()) {
      if (index % 2 === 0) this.print(stream, piece);
      else if (piece === "\r") this.overwriting = true;
      else if (piece.endsWith("m")) this.colour = applyColour(this.colour, piece.slice(2, -1));
    }
  }

  text(...streams: Stream[]): string {
    const spans = this.blocks.flatMap((block) => block.spans);
    return spans.map((span) => (streams.includes(span.stream) ? span.text : "")).join("");
  }

  private print(stream: Stream, text: string): void {
    if (!text) return;
    if (this.overwriting && !text.startsWith("\n")) this.eraseLine();
    this.overwriting = false;
    for (let start = 0; start < text.length; ) {
      const block = this.blocks.pop() as Block;
      const { end, lines, full } = fit(block, text, start);
      const spans = joined(block.spans, { stream, colour: this.colour, text: text.slice(start, end) });
      this.blocks.push({ id: block.id, spans, lines, size: block.size + end - start });
      if (full) this.blocks.push({ id: block.id + 1, spans: [], lines: 0, size: 0 });
      if (this.blocks.length > KEPT_BLOCKS) {
        this.blocks.shift();
        this.clipped = true;
      }
      start = end;
    }
  }

  private eraseLine(): void {
    const block = this.blocks.pop() as Block;
    const index = block.spans.findLastIndex((span) => span.text.includes("\n"));
    const last = block.spans[index];
    const spans = last
      ? [...block.spans.slice(0, index), { ...last, text: last.text.slice(0, last.text.lastIndexOf("\n") + 1) }]
      : [];
    this.blocks.push({ ...block, spans, size: spans.reduce((size, span) => size + span.text.length, 0) });
  }
}

/** How much of a text a block takes. Blocks end at line ends, unless one line alone overfills them. */
function fit(block: Block, text: string, start: number): { end: number; lines: number; full: boolean } {
  const limit = start + 2 * BLOCK_SIZE - block.size;
  const candidate = text.slice(start, limit);
  let lines = block.lines;
  for (let at = candidate.indexOf("\n"); at >= 0; at = candidate.indexOf("\n", at + 1)) {
    if (++lines >= BLOCK_LINES || block.size + at >= BLOCK_SIZE) return { end: start + at + 1, lines, full: true };
  }
  if (text.length < limit) return { end: text.length, lines, full: false };
  const splitsPair = (text.codePointAt(limit - 1) ?? 0) > 0xffff;
  return { end: splitsPair ? limit + 1 : limit, lines, full: true };
}

function joined(spans: readonly Span[], next: Span): Span[] {
  const last = spans.at(-1);
  if (last?.stream !== next.stream || last.colour !== next.colour) return [...spans, next];
  return [...spans.slice(0, -1), { ...last, text: last.text + next.text }];
}

/** Follows a Select Graphic Rendition sequence, of which only the basic foreground colours are shown. */
function applyColour(current: number | undefined, parameters: string): number | undefined {
  let colour = current;
  for (const code of parameters.split(";").map(Number)) {
    if (code === 38 || code === 48) break; // the rest is an extended colour's value
    if (code === 0 || code === 39) colour = undefined;
    else if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97)) colour = code % 10;
  }
  return colour;
}
