import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface Question {
  instructions: string;
  material: string;
}

/** A stand-in on loopback for a chat-completions API. `answer` gives the reply's text, or a status to fail with. */
export async function startModel(answer: (question: Question) => string | number) {
  const questions: Question[] = [];
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { content: string }[] };
    const question = { instructions: messages[0]?.content ?? "", material: messages[1]?.content ?? "" };
    questions.push(question);
    const content = answer(question);
    const choices = [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }];
    if (typeof content === "number") response.writeHead(content).end(JSON.stringify({ error: { message: "Down." } }));
    else response.end(JSON.stringify({ object: "chat.completion", choices }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { questions, flags: ["--ai-base-url", `${origin}/v1`, "--ai-model", "stand-in"], stop: () => server.close() };
}
