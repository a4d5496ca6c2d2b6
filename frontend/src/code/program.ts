import { batch, computed, signal } from "@preact/signals";
import type { File, RunRequest } from "../api/types";
import type { Location } from "../console/diagnostics";
import type { SourceLinks } from "../console/LinkedText";
import { recall, remember } from "../lib/storage";

/** A program as it is saved and shared. */
export interface Snapshot {
  language: string;
  files: File[];
  stdin?: string;
}

export function sameFiles(a: readonly File[], b: readonly File[]): boolean {
  return a.length === b.length && a.every((file, i) => file.name === b[i]?.name && file.content === b[i].content);
}

/** The files being edited. With a draft key, every change is saved and a later visit starts from it. */
export class Program {
  readonly language: string;
  readonly files = signal<readonly File[]>([]);
  readonly stdin = signal("");
  readonly cursor = signal<Location | undefined>(undefined);
  /** Whether the browser refused the latest draft. */
  readonly unsaved = signal(false);
  private readonly openName = signal("");
  readonly openFile = computed(
    () => (this.files.value.find(({ name }) => name === this.openName.value) ?? this.files.value[0]) as File,
  );
  readonly changed = computed(() => !sameFiles(this.files.value, this.original.files));

  constructor(
    readonly original: Snapshot,
    private readonly draftKey?: string,
  ) {
    const start = (draftKey && recall<Snapshot>(`draft:${draftKey}`)) || original;
    this.language = original.language;
    this.files.value = start.files;
    this.stdin.value = start.stdin ?? "";
  }

  snapshot(): Snapshot {
    return { language: this.language, files: [...this.files.value], stdin: this.stdin.value || undefined };
  }

  source(): Pick<RunRequest, "language" | "files"> {
    return { language: this.language, files: [...this.files.value] };
  }

  /** Without prepared input, a run reads what is typed. With it, the last line ends as a typed one would. */
  freeRun(): RunRequest {
    const stdin = this.stdin.value;
    return { ...this.source(), stdin: stdin ? stdin.replace(/\n?$/, "\n") : undefined };
  }

  links(): SourceLinks {
    return { files: this.files.peek(), reveal: (location) => this.reveal(location) };
  }

  open(name: string): void {
    this.openName.value = name;
  }

  reveal(location: Location): void {
    batch(() => {
      this.open(location.file);
      this.cursor.value = { ...location };
    });
  }

  edit(name: string, change: Partial<File>): void {
    this.setFiles(this.files.value.map((file) => (file.name === name ? { ...file, ...change } : file)));
  }

  add(name: string): void {
    this.setFiles([...this.files.value, { name, content: "" }]);
  }

  remove(name: string): void {
    this.setFiles(this.files.value.filter((file) => file.name !== name));
  }

  wouldLoseWork(replacement: readonly File[]): boolean {
    return this.changed.value && !sameFiles(this.files.value, replacement);
  }

  replace({ files, stdin }: Pick<Snapshot, "files" | "stdin">): void {
    this.stdin.value = stdin ?? "";
    this.openName.value = "";
    this.setFiles(files);
  }

  setStdin(stdin: string): void {
    this.stdin.value = stdin;
    this.save();
  }

  private setFiles(files: readonly File[]): void {
    this.files.value = files;
    this.save();
  }

  private save(): void {
    if (!this.draftKey) return;
    const pristine = !this.changed.value && this.stdin.value === (this.original.stdin ?? "");
    this.unsaved.value = !remember(`draft:${this.draftKey}`, pristine ? undefined : this.snapshot());
  }
}
