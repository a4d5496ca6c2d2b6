import { CloudAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { describeError } from "../api/errors";
import type { Resource } from "../lib/hooks";
import { Button } from "./Button";
import { EmptyState, Notice, Skeleton } from "./feedback";
import { common } from "./messages";

/** Shows a resource's loading and error states, and hands its data to `children`. */
export function Loaded<T>({ resource, children }: { resource: Resource<T>; children(data: T): ComponentChildren }) {
  if (resource.error) return <LoadFailure error={resource.error} onRetry={resource.reload} />;
  return resource.data === undefined ? <Skeleton /> : children(resource.data);
}

export function LoadFailure({ error, onRetry }: { error: unknown; onRetry(): void }) {
  return (
    <EmptyState icon={CloudAlert} title={common.failed} action={<Button onClick={onRetry}>{common.retry}</Button>}>
      {describeError(error)}
    </EmptyState>
  );
}

/** Says why an action failed, if it did. */
export function ErrorNotice({ error }: { error: unknown }) {
  return error ? <Notice tone="bad">{describeError(error)}</Notice> : null;
}
