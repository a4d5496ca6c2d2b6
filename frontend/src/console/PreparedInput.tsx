import type { Program } from "../code/program";
import { TextArea } from "../ui/form";
import { t } from "./messages";
import "./console.css";

export function PreparedInput({ program }: { program: Program }) {
  return (
    <div class="prepared-input">
      <TextArea
        label={t.preparedInput}
        hideLabel
        hint={t.preparedHint}
        mono
        value={program.stdin.value}
        onChange={(stdin) => program.setStdin(stdin)}
      />
    </div>
  );
}
