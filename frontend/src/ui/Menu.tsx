import { Check, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { Button, IconButton } from "./Button";
import { moveFocus } from "./roving";
import "./overlay.css";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  /** Makes the item one of a set of choices. */
  checked?: boolean;
  onSelect(): void;
}

interface MenuProps {
  label: string;
  icon: LucideIcon;
  items: readonly MenuItem[];
  /** The button's visible text. Without it the button is its icon. */
  children?: ComponentChildren;
}

const WIDTH = 220;
const MARGIN = 8;
const GAP = 4;
/** A closed menu cannot be measured. */
const ITEM_HEIGHT = 40;

export function Menu({ label, icon, items, children }: MenuProps) {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);

  function place({ currentTarget }: { currentTarget: HTMLElement }) {
    const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
    const start = left + WIDTH + MARGIN < innerWidth ? left : Math.max(MARGIN, right - WIDTH);
    const [above, below] = [top - GAP, innerHeight - bottom - GAP];
    const rises = below < items.length * ITEM_HEIGHT + MARGIN && above > below;
    Object.assign(menu.current?.style ?? {}, {
      top: rises ? "auto" : `${innerHeight - below}px`,
      bottom: rises ? `${innerHeight - above}px` : "auto",
      left: `${start}px`,
      width: `${WIDTH}px`,
      maxHeight: `${(rises ? above : below) - MARGIN}px`,
    });
  }

  const trigger = { icon, popovertarget: id, "aria-haspopup": "menu", onClick: place } as const;
  return (
    <>
      {children ? (
        <Button variant="quiet" collapses title={label} {...trigger}>
          {children}
        </Button>
      ) : (
        <IconButton label={label} {...trigger} />
      )}
      <div
        ref={menu}
        id={id}
        class="menu"
        popover="auto"
        role="menu"
        aria-label={label}
        onKeyDown={(event) => (event.key === "Tab" ? event.currentTarget.hidePopover() : moveFocus(event, "button"))}
      >
        {items.map(({ label: text, icon: Icon, checked, onSelect }, index) => (
          <button
            key={text}
            type="button"
            {...(checked === undefined ? { role: "menuitem" } : { role: "menuitemradio", "aria-checked": checked })}
            autofocus={index === 0}
            onClick={() => {
              menu.current?.hidePopover();
              onSelect();
            }}
          >
            {Icon && <Icon />}
            <span class="spacer">{text}</span>
            {checked && <Check />}
          </button>
        ))}
      </div>
    </>
  );
}
