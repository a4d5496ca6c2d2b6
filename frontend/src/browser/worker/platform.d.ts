// What a worker has and TypeScript's library for pages does not declare.

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** JavaScript Promise Integration, which lets a guest wait for a promise. Not every browser has it. */
declare namespace WebAssembly {
  const Suspending: (new (wait: (...args: never[]) => unknown) => ImportValue) | undefined;
  function promising(entry: () => number): () => Promise<number>;
}
