import { withoutTags } from '../secrets/marker';
import { percentDecoded } from '../text';

/** Registries such as Dubbo percent-encode whole URLs into a name. A name that is not validly encoded stays as it is. */
export function displayName(name: string): string {
  return name.includes('%') ? (percentDecoded(withoutTags(name)) ?? name) : name;
}

/** Ignores case, and looks at both the stored and the displayed name. */
export function nameFilter(filter: string): (name: string) => boolean {
  const wanted = filter.toLowerCase();
  return (name) =>
    name.toLowerCase().includes(wanted) || (name.includes('%') && displayName(name).toLowerCase().includes(wanted));
}
