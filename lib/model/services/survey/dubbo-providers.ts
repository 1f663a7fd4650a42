/** Joins what Dubbo keeps of one provider in several places: both registrations, the mapping and the rules. */

import { groupBy, isSameList } from '../../lists';
import { joinPath, nameOf, parentOf } from '../../paths';
import { compareText } from '../listing';
import { type RuleEffect, ruleEffects, underRules } from '../rules';
import type { DubboProvider, InstanceView } from '../view';
import { type Fact, type InstanceFact, interfacePathOf } from './facts';

type RuleFact = Extract<Fact, { kind: 'rule' }>;
type MappingFact = Extract<Fact, { kind: 'mapping' }>;

/** The rules and the mapping, as of one state. */
class DubboSettings {
  readonly #ofInterfaces: ReturnType<typeof ruleEffects>;
  readonly #ofApplications: ReturnType<typeof ruleEffects>;
  readonly #mappings = new Map<string, MappingFact[]>();

  constructor(readonly facts: readonly (RuleFact | MappingFact)[]) {
    const rules = facts.filter((fact) => fact.kind === 'rule');
    const texts = new Map(rules.map(({ path, text }) => [path, text]));
    const directories = groupBy(texts.keys(), parentOf);
    const textOf = (path: string) => texts.get(path);
    this.#ofInterfaces = ruleEffects({ textOf, childrenOf: (path) => directories.get(path)?.map(nameOf) ?? [] });
    // Application-level consumers do not read override URLs.
    this.#ofApplications = ruleEffects({ textOf, childrenOf: () => [] });
    for (const mapping of facts.filter((fact) => fact.kind === 'mapping')) {
      for (const name of mapping.applications) this.#mappings.set(name, [...this.mappingsOf(name), mapping]);
    }
  }

  mappingsOf(application: string): readonly MappingFact[] {
    return this.#mappings.get(application) ?? [];
  }

  /** An application is one row, so only what holds for all of its interfaces counts. */
  effectOn({ address, metadata }: InstanceView, dubbo: DubboProvider): RuleEffect | undefined {
    const { root, service, interfaces } = dubbo;
    const provider = { root, address, application: dubbo.application ?? undefined, release: metadata.release };
    const key = { version: service?.version ?? '', group: service?.group ?? '' };
    if (service) return this.#ofInterfaces({ ...provider, ...key, interface: service.interface });
    const names = interfaces.length > 0 ? interfaces : ['*'];
    const [first, ...others] = names.map((name) => this.#ofApplications({ ...provider, ...key, interface: name }));
    const shared = <Key extends 'disabled' | 'weight'>(setting: Key) =>
      others.every((other) => other[setting]?.value === first?.[setting]?.value) ? first?.[setting] : undefined;
    return first && { ...first, disabled: shared('disabled'), weight: shared('weight') };
  }
}

/** Works a provider out again only when its other registration or the settings have changed. */
export class DubboProviders {
  #settings = new DubboSettings([]);
  readonly #known = new WeakMap<InstanceFact, { inputs: unknown[]; joined: InstanceFact }>();

  get settings(): DubboSettings {
    return this.#settings;
  }

  /** The instances among `facts`, by address. A process registered both ways is listed under its interfaces alone. */
  join(facts: readonly Fact[]): InstanceFact[] {
    const settings = facts.filter((fact) => fact.kind === 'rule' || fact.kind === 'mapping');
    if (!isSameList(settings, this.#settings.facts)) this.#settings = new DubboSettings(settings);

    const instances = facts
      .filter((fact) => fact.kind === 'instance')
      .sort((a, b) => compareText(a.sortKey, b.sortKey));
    const applications = new Map<string, InstanceFact[]>();
    for (const fact of instances.filter(({ instance, key }) => instance.layout === 'dubbo' && !key)) {
      for (const address of fact.endpoints) applications.set(address, [...(applications.get(address) ?? []), fact]);
    }
    const twinsOf = ({ instance: { address, application } }: InstanceFact) =>
      applications.get(address)?.filter(({ instance }) => !application || instance.application === application) ?? [];
    const mayHaveTwins = instances.filter(({ key, instance }) => key && applications.has(instance.address));
    const twins = new Map(mayHaveTwins.map((fact) => [fact, twinsOf(fact)]));
    const merged = new Set([...twins.values()].flat());
    return instances
      .filter((fact) => !merged.has(fact))
      .map((fact) => (fact.instance.layout === 'dubbo' ? this.#joined(fact, twins.get(fact)?.[0]) : fact));
  }

  #joined(fact: InstanceFact, twin: InstanceFact | undefined): InstanceFact {
    const inputs = [twin, this.#settings];
    const known = this.#known.get(fact);
    if (known && isSameList(known.inputs, inputs)) return known.joined;
    const joined = { ...fact, instance: providerOf(fact, twin?.instance, this.#settings) };
    this.#known.set(fact, { inputs, joined });
    return joined;
  }
}

function providerOf(fact: InstanceFact, twin: InstanceView | undefined, settings: DubboSettings): InstanceView {
  const dubbo = fact.key ? asInterface(fact, twin) : asApplication(fact.instance, settings);
  const metadata = twin ? { ...twin.metadata, ...fact.instance.metadata } : fact.instance.metadata;
  const own = { ...fact.instance, application: dubbo.application, metadata, dubbo };
  const effect = settings.effectOn(own, dubbo);
  const ruled = effect ? underRules(own, effect) : own;
  const { state, weight } = own;
  return ruled.state === state && ruled.weight === weight ? own : { ...ruled, registered: { state, weight } };
}

function asInterface({ instance, key }: InstanceFact, twin: InstanceView | undefined): DubboProvider {
  return {
    root: parentOf(interfacePathOf(instance.path)),
    registration: twin ? 'both' : 'interface',
    application: instance.application ?? twin?.application ?? null,
    service: key ?? null,
    interfaces: [],
    applicationPath: twin?.path ?? null,
  };
}

function asApplication({ path, application }: InstanceView, settings: DubboSettings): DubboProvider {
  const mappings = settings.mappingsOf(application ?? '');
  // Applications are under `services` whatever their group, so only the mapping tells it.
  const usualRoot = joinPath(parentOf(parentOf(parentOf(path))), 'dubbo');
  const roots = mappings.map(({ root }) => root).sort();
  const root = roots.includes(usualRoot) ? usualRoot : (roots[0] ?? usualRoot);
  const interfaces = mappings.flatMap((mapping) => (mapping.root === root ? mapping.interface : [])).sort();
  return { root, registration: 'application', application, service: null, interfaces, applicationPath: path };
}
