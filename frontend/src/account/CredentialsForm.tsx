import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Registration } from "../api/types";
import { useAction } from "../lib/hooks";
import { Button } from "../ui/Button";
import { Form, TextField } from "../ui/form";
import { ErrorNotice } from "../ui/Loaded";
import { t } from "./messages";

interface CredentialsFormProps {
  /** Asks for what a new account needs. */
  creating: boolean;
  action: string;
  onSubmit(credentials: Registration): Promise<void>;
  /** Further fields. */
  children?: ComponentChildren;
}

export function CredentialsForm({ creating, action, onSubmit, children }: CredentialsFormProps) {
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const [name, setName] = useState("");
  const submit = useAction(() => onSubmit({ username: username.trim(), password, name: creating ? name : undefined }));
  return (
    <Form onSubmit={submit.start}>
      <TextField
        label={t.username}
        autocomplete="username"
        hint={creating ? t.usernameHint : undefined}
        value={username}
        onChange={setUsername}
        required
        autofocus
      />
      <TextField
        label={t.password}
        type="password"
        autocomplete={creating ? "new-password" : "current-password"}
        hint={creating ? t.passwordHint : undefined}
        value={password}
        onChange={setPassword}
        required
      />
      {creating && <TextField label={t.name} autocomplete="name" value={name} onChange={setName} />}
      {children}
      <ErrorNotice error={submit.error} />
      <Button type="submit" variant="primary" busy={submit.busy}>
        {action}
      </Button>
    </Form>
  );
}
