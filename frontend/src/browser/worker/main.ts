// A worker's script. It takes its orders on the port that it is given, and runs one program at a time.
import { decompress, initSync } from "brotli-dec-wasm/web";
import type { Bytes, Order, Report } from "../protocol";
import { Image } from "./image";
import { Machine } from "./machine";

self.onmessage = ({ ports: [port] }) => {
  if (!port) return;
  const report = (message: Report, transfer: Transferable[] = []) => port.postMessage(message, transfer);
  let image: Image | undefined;
  let machine: Machine | undefined;

  async function obey(order: Order): Promise<void> {
    switch (order.type) {
      case "unpack": {
        initSync({ module: order.decoder });
        const content = decompress(new Uint8Array(order.packed)) as Bytes;
        return report({ type: "unpacked", content }, [content.buffer]);
      }
      case "load":
        image = await Image.open(order.core);
        return report({ type: "accepted" });
      case "run": {
        if (!image) throw new Error("no guest is loaded");
        report({ type: "accepted" });
        image.rest = order.rest;
        machine = new Machine(image, order.spec, report);
        const facts = await machine.run();
        machine = undefined;
        return report({ type: "done", facts });
      }
      case "input":
        return machine?.host.type(order.data);
      case "stop":
        return machine?.host.stop();
    }
  }
  port.onmessage = ({ data }) => obey(data).catch((error) => report({ type: "failed", message: String(error) }));
};
