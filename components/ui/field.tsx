'use client';

import clsx from 'clsx';
import { type ComponentProps, createContext, type ReactNode, use, useId } from 'react';

const FieldControl = createContext<Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>>({});

const control =
  'min-w-0 rounded-md border border-line-strong bg-surface px-2 text-fg -outline-offset-1 placeholder:font-sans placeholder:text-muted disabled:opacity-55 aria-invalid:border-danger aria-invalid:outline-danger';

/** Users' data is not prose: the browser must not correct or remember it. */
const verbatim = { autoComplete: 'off', autoCapitalize: 'off', autoCorrect: 'off', spellCheck: false };

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** Labels the Input, Textarea or Select inside it. */
export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const note = error || hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className={clsx('flex flex-col gap-1.5', className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      <FieldControl value={{ id, 'aria-describedby': noteId, 'aria-invalid': Boolean(error) }}>{children}</FieldControl>
      {note && (
        <p
          id={noteId}
          aria-live="polite"
          className={clsx('wrap-anywhere text-xs', error ? 'text-danger' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...props }: ComponentProps<'input'>) {
  return <input {...verbatim} {...use(FieldControl)} className={clsx(control, 'h-7.5', className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>) {
  return <textarea {...verbatim} {...use(FieldControl)} className={clsx(control, 'py-1', className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<'select'>) {
  return <select {...use(FieldControl)} className={clsx(control, 'h-7.5 truncate pr-6', className)} {...props} />;
}

export function Checkbox({ label, className, ...props }: ComponentProps<'input'> & { label: ReactNode }) {
  return (
    <label className={clsx('inline-flex items-center gap-2', className)}>
      <input type="checkbox" className="size-3.5 accent-accent-solid outline-offset-1" {...props} />
      {label}
    </label>
  );
}
