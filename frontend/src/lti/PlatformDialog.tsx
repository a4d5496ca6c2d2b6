import { useState } from "preact/hooks";
import type { LTISettings, LTITool } from "../api/types";
import { Checkbox } from "../ui/controls";
import { FormDialog } from "../ui/FormDialog";
import { TextArea, TextField } from "../ui/form";
import { t } from "./adminMessages";

const BLANK: LTISettings = {
  name: "",
  issuer: "",
  client_id: "",
  deployments: [],
  auth_url: "",
  token_url: "",
  keys_url: "",
};

type TextSetting = Exclude<keyof LTISettings, "deployments" | "institution_roles">;

interface PlatformDialogProps {
  tool: LTITool;
  /** Absent for a new platform. */
  saved?: LTISettings;
  onSave(settings: LTISettings): Promise<unknown>;
  onClose(): void;
}

export function PlatformDialog({ tool, saved, onSave, onClose }: PlatformDialogProps) {
  const [settings, setSettings] = useState(saved ?? BLANK);
  const field = (name: TextSetting) => ({
    label: t[name],
    value: settings[name] ?? "",
    onChange: (value: string) => setSettings({ ...settings, [name]: value }),
  });
  return (
    <FormDialog
      title={saved?.name ?? t.addByHand}
      action={t.save}
      wide
      onSubmit={() => onSave(settings)}
      onClose={onClose}
    >
      <h3>{t.giveToPlatform}</h3>
      <div class="platform-fields">
        <TextField label={t.launchUrl} value={tool.launch_url} mono readOnly />
        <TextField label={t.loginUrl} value={tool.login_url} mono readOnly />
        <TextField label={t.toolKeysUrl} value={tool.keys_url} mono readOnly />
      </div>
      <h3>{t.takeFromPlatform}</h3>
      <div class="platform-fields">
        <TextField {...field("name")} autofocus />
        <TextField {...field("issuer")} mono required readOnly={!!saved} />
        <TextField {...field("client_id")} mono required readOnly={!!saved} />
        <TextField {...field("auth_url")} mono required />
        <TextField {...field("token_url")} mono required />
        <TextField {...field("keys_url")} mono required />
        <TextArea
          label={t.deployments}
          hint={t.onePerLine}
          value={settings.deployments.join("\n")}
          onChange={(text) => setSettings({ ...settings, deployments: text.split("\n") })}
          rows={2}
          mono
        />
        <TextField {...field("token_audience")} hint={t.audienceHint} mono />
      </div>
      <Checkbox
        checked={!!settings.institution_roles}
        onChange={(institution_roles) => setSettings({ ...settings, institution_roles })}
      >
        {t.institutionRoles}
      </Checkbox>
    </FormDialog>
  );
}
