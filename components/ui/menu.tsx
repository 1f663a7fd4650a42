'use client';

import clsx from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import { type ReactElement, type ReactNode, useState } from 'react';

const item =
  'flex h-7.5 cursor-pointer items-center gap-2 rounded-md px-2 outline-none data-highlighted:bg-hover data-disabled:opacity-55';

interface MenuProps {
  trigger: ReactElement;
  align?: 'start' | 'end';
  defaultOpen?: boolean;
  children: ReactNode;
}

export function Menu({ trigger, align = 'end', defaultOpen = false, children }: MenuProps) {
  const [button, setButton] = useState<HTMLElement | null>(null);
  // The menu opens inside its button's landmark, because a screen reader's user could miss it elsewhere.
  const landmark = button?.closest('main') ?? button?.closest('header');
  return (
    <Radix.Root modal={false} defaultOpen={defaultOpen}>
      <Radix.Trigger asChild ref={setButton}>
        {trigger}
      </Radix.Trigger>
      {button && (
        <Radix.Portal container={landmark}>
          <Radix.Content
            align={align}
            sideOffset={6}
            className="z-50 min-w-44 animate-appear rounded-lg border bg-raised p-1 shadow-popup outline-none"
          >
            {children}
          </Radix.Content>
        </Radix.Portal>
      )}
    </Radix.Root>
  );
}

type MenuItemProps = Radix.DropdownMenuItemProps & {
  icon?: LucideIcon;
  danger?: boolean;
  /** Disables the item, and says why on hover. */
  disabledReason?: string | undefined;
};

export function MenuItem({ icon: Icon, danger, disabledReason, children, ...props }: MenuItemProps) {
  return (
    <Radix.Item
      className={clsx(item, danger && 'text-danger')}
      title={disabledReason}
      disabled={disabledReason !== undefined}
      {...props}
    >
      {Icon && <Icon />}
      {children}
    </Radix.Item>
  );
}

interface MenuRadioGroupProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode }[];
  onChange: (value: Value) => void;
}

export function MenuRadioGroup<Value extends string>({ label, value, options, onChange }: MenuRadioGroupProps<Value>) {
  return (
    <Radix.RadioGroup aria-label={label} value={value}>
      <Radix.Label className="px-2 py-1 text-muted text-xs">{label}</Radix.Label>
      {options.map((option) => (
        <Radix.RadioItem
          key={option.value}
          value={option.value}
          onSelect={() => onChange(option.value)}
          className={item}
        >
          {option.label}
          <Radix.ItemIndicator className="ml-auto text-accent">
            <Check />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}
