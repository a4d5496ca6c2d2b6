import { batch, computed, signal } from "@preact/signals";
import type { Client } from "../api/client";
import { hasCode } from "../api/errors";
import { path } from "../api/http";
import type { Edit, Workspace } from "../api/types";
import { recall, remember } from "../lib/storage";
import { editFiles, filePath, getWorkspace, type Questions } from "./api";
import { MANIFEST, type Manifest, parseManifest, writeManifest } from "./manifest";
import { type Content, merge } from "./merge";

type Files = ReadonlyMap<string, Content>;
type Base = Pick<Workspace, "revision" | "files">;

/** A file in which someone else has changed what the draft changes too. */
export interface Conflict {
  name: string;
  mine: Content;
  theirs: Content;
}

/** Settles a conflict, for as long as the other version is still `theirs`. */
export type Resolutions = ReadonlyMap<string, { theirs: Content; text: Content }>;

/** An author's unsaved changes to one revision of a problem. The browser keeps them until they are saved. */
export class Draft {
  /** The newest that is known of the problem, which may be ahead of the draft's revision. */
  readonly workspace;
  readonly base;
  readonly changes = signal<Files>(new Map());
  /** Whether the browser refused to keep the changes. */
  readonly volatile = signal(false);
  private readonly saved = signal<Files>(new Map());
  private readonly key: string;

  readonly dirty = computed(() => this.changes.value.size > 0);
  readonly names = computed(() => {
    const changes = this.changes.value;
    const all = new Set([...this.base.value.files.map(({ name }) => name), ...changes.keys()]);
    return [...all]
      .filter((name) => changes.get(name) !== null)
      .sort(new Intl.Collator("en", { numeric: true }).compare);
  });
  readonly edit = computed<Edit>(() => {
    const changes = [...this.changes.value];
    return {
      revision: this.base.value.revision,
      write: changes.flatMap(([name, content]) => (content === null ? [] : { name, content })),
      delete: changes.flatMap(([name, content]) => (content === null ? name : [])),
    };
  });
  private readonly manifestText = computed(() => this.text(MANIFEST) ?? "");
  readonly manifest = computed(() => parseManifest(this.manifestText.value));

  private constructor(
    readonly client: Client,
    readonly id: string,
    workspace: Workspace,
  ) {
    this.key = `studio:${client.account.user.peek()?.id}:${id}`;
    const kept = recall<{ base: Base; changes: [string, Content][] }>(this.key);
    this.workspace = signal(workspace);
    this.base = signal<Base>(kept && kept.base.revision <= workspace.revision ? kept.base : workspace);
    this.changes.value = new Map(kept?.changes);
  }

  static async open(client: Client, id: string): Promise<Draft> {
    const draft = new Draft(client, id, await getWorkspace(client, id));
    await draft.load(MANIFEST);
    return draft;
  }

  get readOnly(): boolean {
    return !!this.workspace.value.read_only;
  }

  /** The size of a file as it was saved, or undefined for one that is new or changed. */
  savedSize(name: string): number | undefined {
    return this.changes.value.has(name) ? undefined : this.base.value.files.find((file) => file.name === name)?.size;
  }

  /** Undefined until the file is loaded. One that does not exist reads as empty. */
  text(name: string): string | undefined {
    const source = this.changes.value.has(name) ? this.changes.value : this.saved.value;
    return source.has(name) ? (source.get(name) ?? "") : undefined;
  }

  async load(name: string): Promise<void> {
    while (!this.saved.peek().has(name)) {
      const base = this.base.peek();
      const content = await this.fetch(base, name);
      if (base === this.base.peek()) this.saved.value = new Map(this.saved.peek()).set(name, content);
    }
  }

  /** Writes files, or deletes those whose content is null. */
  write(files: Iterable<readonly [string, Content]>): void {
    if (this.readOnly) return;
    const changes = new Map(this.changes.peek());
    const existing = new Set(this.base.peek().files.map(({ name }) => name));
    for (const [name, content] of files) {
      if (content === (existing.has(name) ? this.saved.peek().get(name) : null)) changes.delete(name);
      else changes.set(name, content);
    }
    this.keep(changes);
  }

  configure(change: (manifest: Manifest) => void): void {
    const manifest = parseManifest(this.manifestText.peek());
    if (!manifest) return;
    change(manifest);
    // Settings that are put back leave the file as it was, with its comments.
    const [text, original] = [writeManifest(manifest), this.saved.peek().get(MANIFEST) ?? ""];
    this.write([[MANIFEST, text === writeManifest(parseManifest(original) ?? {}) ? original : text]]);
  }

  /** Whether saving could change the verdict of a submission. */
  affectsVerdicts(): boolean {
    const settings = (text: Content | undefined) => writeManifest({ ...parseManifest(text ?? ""), title: undefined });
    return [...this.changes.peek()].some(([name, content]) =>
      name === MANIFEST
        ? settings(content) !== settings(this.saved.peek().get(name))
        : !/^(statement\.|(attachments|starters|solutions|checker-examples)\/)/.test(name),
    );
  }

  ask<Q extends keyof Questions>(
    question: Q,
    details: Omit<Questions[Q][0], "draft">,
    abort?: AbortSignal,
  ): Promise<Questions[Q][1]> {
    const body = { ...details, draft: this.edit.peek() };
    return this.client.json({ method: "POST", path: path`problems/${this.id}/${question}`, body, signal: abort });
  }

  /** Saves over what others have saved meanwhile, or else saves nothing and gives the conflicts. */
  async save(resolutions?: Resolutions): Promise<Conflict[]> {
    while (this.dirty.peek()) {
      const sent = this.changes.peek();
      try {
        return await this.moveTo(await editFiles(this.client, this.id, this.edit.peek()), sent);
      } catch (error) {
        if (!hasCode(error, "edit_conflict")) throw error;
      }
      const conflicts = await this.moveTo(await getWorkspace(this.client, this.id), undefined, resolutions);
      if (conflicts.length > 0) return conflicts;
    }
    return [];
  }

  /** Takes in news of the problem. A conflict waits for the next save. */
  async follow(workspace?: Workspace): Promise<void> {
    await this.moveTo(workspace ?? (await getWorkspace(this.client, this.id)));
  }

  /** As `follow`, but text never moves under the hands of an author who has begun to edit. */
  async watch(): Promise<void> {
    const next = await getWorkspace(this.client, this.id);
    if (this.dirty.peek()) this.learn(next);
    else await this.moveTo(next);
  }

  async discard(): Promise<void> {
    this.keep(new Map());
    await this.follow();
  }

  private learn(next: Workspace): void {
    if (next.revision >= this.workspace.peek().revision) this.workspace.value = next;
  }

  /** Carries the changes over to a newer revision, which already holds those in `sent`. */
  private async moveTo(next: Workspace, sent?: Files, resolutions?: Resolutions): Promise<Conflict[]> {
    this.learn(next);
    const base = this.base.peek();
    if (next.revision <= base.revision && !sent) return [];

    const inUse = () => [...new Set([...this.saved.peek().keys(), ...this.changes.peek().keys()])];
    const read = async (names: string[], get: (name: string) => Content | Promise<Content>): Promise<Files> =>
      new Map(await Promise.all(names.map(async (name) => [name, await get(name)] as const)));
    const known = (files: Files | undefined, name: string, from: Base) =>
      files?.has(name) ? (files.get(name) as Content) : this.fetch(from, name);
    const latest = next.revision < base.revision ? base : next;
    const names = inUse();
    const [before, after] = await Promise.all([
      read(names, (name) => known(sent?.has(name) ? sent : this.saved.peek(), name, base)),
      read(names, (name) => known(latest === next ? sent : undefined, name, latest)),
    ]);
    // The author has gone on typing meanwhile.
    if (base !== this.base.peek() || inUse().some((name) => !after.has(name)))
      return this.moveTo(next, sent, resolutions);

    const changes = new Map<string, Content>();
    const conflicts: Conflict[] = [];
    for (const [name, mine] of this.changes.peek()) {
      const [theirs, resolution] = [after.get(name) ?? null, resolutions?.get(name)];
      const merged =
        resolution?.theirs === theirs ? resolution.text : merge(name, before.get(name) ?? null, mine, theirs);
      if (merged === undefined) conflicts.push({ name, mine, theirs });
      else if (merged !== theirs) changes.set(name, merged);
    }
    if (conflicts.length > 0) return conflicts;
    batch(() => {
      this.base.value = latest;
      this.saved.value = after;
      // With nothing of its own, this tab must not erase what another has kept.
      if (this.dirty.peek()) this.keep(changes);
    });
    return [];
  }

  private async fetch({ revision, files }: Base, name: string): Promise<Content> {
    if (!files.some((file) => file.name === name)) return null;
    return (await this.client.send({ method: "GET", path: filePath(this.id, name), query: { revision } })).text();
  }

  private keep(changes: Files): void {
    const { revision, files } = this.base.peek();
    this.changes.value = changes;
    const kept = remember(
      this.key,
      changes.size > 0 ? { base: { revision, files }, changes: [...changes] } : undefined,
    );
    this.volatile.value = !kept && changes.size > 0;
  }
}
