import { useClient } from "../api/client";
import { useAction } from "../lib/hooks";
import { hasDrafts } from "../lib/storage";
import { useConfirm } from "../ui/confirm";
import { common } from "../ui/messages";

/** Signs out, after asking if that would remove drafts. Render the dialog anywhere in the component. */
export function useSignOut() {
  const { account } = useClient();
  const [dialog, ask] = useConfirm();
  const action = useAction(() => account.signOut());
  function start() {
    const onConfirm = () => action.start();
    if (hasDrafts()) ask({ title: common.signOut, warning: common.draftsGo, action: common.signOut, onConfirm });
    else onConfirm();
  }
  return { ...action, start, dialog };
}
