import { Listeners, type Stop } from '@/lib/live';

/** A value that a reload of the settings may replace. Read `current` at each use, or follow `onChange`. */
export class Reloadable<Value> {
  readonly #listeners = new Listeners<[]>();
  #current: Value;

  constructor(initial: Value) {
    this.#current = initial;
  }

  get current(): Value {
    return this.#current;
  }

  set(value: Value): void {
    this.#current = value;
    this.#listeners.emit();
  }

  onChange(listener: () => void): Stop {
    return this.#listeners.add(listener);
  }
}

/** For those who only read it. */
export type Current<Value> = Pick<Reloadable<Value>, 'current' | 'onChange'>;
