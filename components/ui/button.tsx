'use client';

import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { type ComponentProps, type MouseEvent, memo } from 'react';
import { Tooltip } from './tooltip';

const variants = {
  primary: 'border-transparent bg-accent-solid text-on-solid not-aria-disabled:hover:brightness-110',
  secondary: 'border-line-strong bg-raised text-fg not-aria-disabled:hover:bg-hover',
  ghost: 'border-transparent text-muted not-aria-disabled:hover:bg-hover not-aria-disabled:hover:text-fg',
  danger: 'border-transparent bg-danger-solid text-on-solid not-aria-disabled:hover:brightness-110',
};

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof variants;
  size?: 'sm' | 'md';
  icon?: LucideIcon;
  pending?: boolean;
  /** A double click acts twice. */
  isRepeatable?: boolean;
  /** Disables the button, and says why on hover and focus. */
  disabledReason?: string;
}

export const Button = memo(function Button(props: ButtonProps) {
  return <BaseButton {...props} className={clsx(props.size === 'sm' ? 'px-2' : 'px-2.5', props.className)} />;
});

export const IconButton = memo(function IconButton({
  label,
  ...props
}: Omit<ButtonProps, 'children'> & { icon: LucideIcon; label: string }) {
  const className = clsx(props.size === 'sm' ? 'w-6' : 'w-7.5', props.className);
  return <BaseButton variant="ghost" aria-label={label} tip={label} {...props} className={className} />;
});

/** The second click of a double click, or a later one. It may land on a button that the first has only just put there. */
export function isRepeatedClick({ detail: clicks }: MouseEvent): boolean {
  return clicks > 1;
}

/** It is disabled by ARIA alone, so that it keeps the focus while pending and can show a tooltip that says why. */
function BaseButton({
  variant = 'secondary',
  size = 'md',
  icon: Icon,
  pending,
  isRepeatable,
  disabled,
  disabledReason,
  tip,
  className,
  children,
  onClick,
  ...props
}: ButtonProps & { tip?: string }) {
  const inactive = pending || disabled || disabledReason !== undefined;
  const isToggle = 'aria-pressed' in props || 'aria-expanded' in props;

  function actOnce(event: MouseEvent<HTMLButtonElement>) {
    if (inactive || (isRepeatedClick(event) && !isToggle && !isRepeatable)) event.preventDefault();
    else onClick?.(event);
  }

  return (
    <Tooltip content={disabledReason ?? tip}>
      <button
        type="button"
        aria-disabled={inactive || undefined}
        aria-busy={pending || undefined}
        onClick={actOnce}
        className={clsx(
          'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md border font-medium font-sans outline-offset-1 aria-disabled:cursor-not-allowed aria-disabled:opacity-55',
          size === 'sm' ? 'h-6 text-xs [&>svg]:size-3.5' : 'h-7.5 text-sm',
          variants[variant],
          className,
        )}
        {...props}
      >
        {pending ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
        {children}
      </button>
    </Tooltip>
  );
}
