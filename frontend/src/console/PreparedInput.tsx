import { TextArea } from "../ui/form";
import { t } from "./messages";
import "./console.css";

export function PreparedInput({ value, onChange }: { value: string; onChange(value: string): void }) {
  return (
    <div class="prepared-input">
      <TextArea label={t.preparedInput} hideLabel hint={t.preparedHint} mono value={value} onChange={onChange} />
    </div>
  );
}
