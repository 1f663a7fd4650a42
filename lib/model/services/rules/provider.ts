/** What Dubbo's rules are about, and where they are kept. */
import { joinPath } from '../../paths';

export interface DubboService {
  /** The registry's root, usually `/dubbo`. */
  root: string;
  /** Empty for a process that is registered only as an application, and is steered as a whole. */
  interface: string;
  /** Empty where it has none, and so is `version`. */
  group: string;
  version: string;
}

/** One provider of one service. */
export interface DubboProvider extends DubboService {
  /** `host:port`. */
  address: string;
  application?: string | undefined;
  /** Dubbo's own version, which providers state from 2.7 on. */
  release?: string | undefined;
}

/** As the `key` of a rule must give it. */
export function serviceKeyOf({ interface: name, group, version }: Omit<DubboService, 'root'>): string {
  return `${group && `${group}/`}${name}${version && `:${version}`}`;
}

/** As the node of its rules is named. */
export function ruleKeyOf({ interface: name, group, version }: DubboService): string {
  return `${name}:${version}:${group}`;
}

/** The directory of the YAML rules, in service and in application scope. */
function rulesDirectoryOf(root: string): string {
  return joinPath(root, 'config/dubbo');
}

export function serviceRulePath(service: DubboService): string {
  return joinPath(rulesDirectoryOf(service.root), `${ruleKeyOf(service)}.configurators`);
}

export function applicationRulePath({ root, application }: DubboProvider): string | undefined {
  return application ? joinPath(rulesDirectoryOf(root), `${application}.configurators`) : undefined;
}

/** Where our rules for it go. */
export function homeOf(provider: DubboProvider) {
  const path = applicationRulePath(provider);
  return provider.interface || !path
    ? { path: serviceRulePath(provider), scope: 'service', key: serviceKeyOf(provider) }
    : { path, scope: 'application', key: provider.application ?? '' };
}

export function categoryPath(service: DubboService, category: 'configurators' | 'providers' | 'consumers'): string {
  return joinPath(service.root, `${encodeName(service.interface)}/${category}`);
}

/** As Java's URLEncoder does it, which is the encoding of a form. */
export function encodeName(text: string): string {
  return new URLSearchParams({ '': text }).toString().slice(1);
}

/** A missing release is one from before 2.7. */
export function isOlderThan(release: string | undefined, other: string): boolean {
  return (release ?? '').localeCompare(other, 'en', { numeric: true }) < 0;
}
