// The script of the hidden frame that owns the workers. A worker made from a blob inherits the frame's policy,
// which allows no request, and its origin, which has no cookies and no storage. So no host needs to send a header.

/** Filled in by the build. */
declare const WORKER_SOURCE: string;

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

// Each message brings the worker's port, and another on which any word ends the worker.
addEventListener("message", ({ source, ports: [orders, leash] }) => {
  if (source !== parent || origin !== "null" || !orders || !leash) return;
  const worker = new Worker(script);
  worker.postMessage(undefined, [orders]);
  leash.onmessage = () => worker.terminate();
});
parent.postMessage("ready", "*");

export {};
