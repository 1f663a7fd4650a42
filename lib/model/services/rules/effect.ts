/** What the stored rules make of a provider, for consumers in general. Rules for certain consumers do not count. */
import { weightSchema } from '../address';
import type { InstanceDetails } from '../types';
import { rulesOfName } from './override-url';
import {
  applicationRulePath,
  categoryPath,
  type DubboProvider,
  isOlderThan,
  ruleKeyOf,
  serviceKeyOf,
  serviceRulePath,
} from './provider';
import { EVERYONE, isForEveryone, type Rule, splitAddress } from './rule';
import { rulesOfText } from './rule-document';

export interface RuleNodes {
  /** The names in a `configurators` directory. None if it is missing. */
  childrenOf(path: string): readonly string[];
  /** Undefined if the node is missing. */
  textOf(path: string): string | undefined;
}

export interface RuleEffect {
  /** Undefined where no rule says, so that the provider's own word stands. So is `weight`. */
  disabled: Setting<boolean> | undefined;
  weight: Setting<number> | undefined;
}

interface Setting<Value> {
  value: Value;
  /** The node of the rule that has the last word. */
  path: string;
}

/** Parses each node once, so make one for each state of the nodes and ask it about every provider. */
export function ruleEffects(nodes: RuleNodes): (provider: DubboProvider) => RuleEffect {
  const overridesIn = once((path) => inOrder(nodes.childrenOf(path).flatMap((name) => rulesOfName(path, name))));
  const rulesAt = once((path) => inOrder(rulesOfText(path, nodes.textOf(path) ?? '')));

  return (provider) => {
    const applicationPath = applicationRulePath(provider);
    const ofService = rulesAt(serviceRulePath(provider));
    // The provider applies its side first, and its consumers then have the last word.
    const rules = [
      ...[...(applicationPath ? rulesAt(applicationPath) : []), ...ofService].filter(({ side }) => side === 'provider'),
      ...overridesIn(categoryPath(provider, 'configurators')),
      ...ofService.filter(({ side }) => side === 'consumer' || side === undefined),
    ].filter((rule) => applies(rule, provider));
    return {
      disabled: settingOf(rules, 'disabled', (text) => text.toLowerCase() === 'true'),
      weight: settingOf(rules, 'weight', (text) => weightSchema.safeParse(text).data),
    };
  };
}

/** An instance as its consumers see it. */
export function underRules<Instance extends InstanceDetails>(instance: Instance, effect: RuleEffect): Instance {
  const ruled = effect.disabled?.value ? 'disabled' : 'up';
  return {
    ...instance,
    state: effect.disabled ? ruled : instance.state,
    weight: effect.weight?.value ?? instance.weight,
  };
}

/** Whether it names this provider or all of them, and holds for every consumer. */
export function applies(rule: Rule, provider: DubboProvider): boolean {
  const { address, application, release } = provider;
  const [host, port] = splitAddress(address);
  const names = [address, host, EVERYONE, `${EVERYONE}:*`, `${EVERYONE}:${port}`];
  // Without a port, an address is a consumer's, except on the provider side.
  const audience = rule.side === 'provider' ? names : [EVERYONE, `${EVERYONE}:${port}`, rule.side ? EVERYONE : address];
  // dubbo-admin writes the node's name as the key, which passes only where Dubbo does not yet compare keys.
  const services = ['*', serviceKeyOf(provider), ...(isOlderThan(release, '3.2') ? [ruleKeyOf(provider)] : [])];
  return (
    !rule.isConditional &&
    rule.addresses.some((name) => audience.includes(name)) &&
    (rule.providerAddresses.length === 0 || rule.providerAddresses.some((name) => names.includes(name))) &&
    rule.services.some((key) => services.includes(key)) &&
    rule.applications.some((name) => name === '*' || (rule.side !== 'consumer' && name === application))
  );
}

function settingOf<Value>(rules: Rule[], key: string, parse: (text: string) => Value | undefined) {
  const rule = rules.findLast(({ parameters }) => parameters.get(key));
  const value = rule && parse(rule.parameters.get(key) ?? '');
  return rule && value !== undefined ? { value, path: rule.path } : undefined;
}

/** Dubbo's order within one source: rules for everyone first, then by priority. */
function inOrder(rules: Rule[]): Rule[] {
  const isSpecific = ({ addresses }: Rule) => Number(!addresses.some(isForEveryone));
  const priority = ({ parameters }: Rule) => Number(parameters.get('priority')) || 0;
  return rules.toSorted((a, b) => isSpecific(a) - isSpecific(b) || priority(a) - priority(b));
}

function once(read: (path: string) => Rule[]): (path: string) => Rule[] {
  const known = new Map<string, Rule[]>();
  return (path) => {
    const rules = known.get(path) ?? read(path);
    known.set(path, rules);
    return rules;
  };
}
