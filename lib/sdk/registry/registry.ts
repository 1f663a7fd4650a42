import { createHash } from 'node:crypto';
import type { Endpoint, ServicesView } from '../../model/services';
import { checkEndpoint } from '../../model/services/entries';
import { DEFAULT_PLACES, directoryOf, type PlaceOptions, placeOf } from '../../model/services/place';
import type { CallOptions, Connection } from '../../zk';
import type { BackgroundOptions } from '../background';
import type { Strategy } from './balancer';
import { Catalog } from './catalog';
import { Directory, Discovery } from './discovery';
import { PlaceInspector, servicesSource } from './inspector';
import { OwnNode } from './own-node';
import { keepRegistered, type Registration } from './registration';

export interface RegisterOptions extends PlaceOptions, BackgroundOptions {}

export interface DiscoverOptions extends PlaceOptions, BackgroundOptions {
  /** How `pick` and `call` choose unless told otherwise. `round-robin` by default. */
  strategy?: Strategy | undefined;
}

/** Providers register, and consumers discover them. All but `list` wait through an outage, until `signal` aborts. */
export interface Registry {
  /** Resolves once consumers can find the endpoint. */
  register(name: string, endpoint: Endpoint, options?: RegisterOptions): Promise<Registration>;
  /** Resolves once the first list has been read, even if that is empty. */
  discover(name: string, options?: DiscoverOptions): Promise<Discovery>;
  discoverAll(options?: DiscoverOptions): Promise<Directory>;
  /** What is registered now: in every layout, unless a layout or a root is given. */
  list(options?: PlaceOptions & CallOptions): Promise<ServicesView>;
}

export function createRegistry(zk: Connection): Registry {
  return {
    async register(name, endpoint, options = {}) {
      const place = placeOf(options);
      const { layout } = place;
      const directory = directoryOf(place, name);
      const checked = checkEndpoint(layout, endpoint);
      const entry = layout.encode(checked, { service: name, id: idOf(name, checked), time: Date.now() });
      return keepRegistered(zk, new OwnNode(layout, directory, entry), options);
    },

    async discover(name, options = {}) {
      const catalog = await Catalog.open(zk, new PlaceInspector(zk, placeOf(options), name), options);
      return new Discovery(catalog, name, options.strategy);
    },

    async discoverAll(options = {}) {
      const catalog = await Catalog.open(zk, new PlaceInspector(zk, placeOf(options)), options);
      return new Directory(catalog, options.strategy);
    },

    async list(options = {}) {
      const places = (options.layout ?? options.root) === undefined ? DEFAULT_PLACES : [placeOf(options)];
      await zk.sync({ signal: options.signal });
      return servicesSource(zk, places).read();
    },
  };
}

/** Shaped as Java's UUIDs are, but the same after a restart, so that a newcomer finds its predecessor's node. */
function idOf(service: string, { host, port }: Endpoint): string {
  const digest = createHash('sha256')
    .update(JSON.stringify([service, host, port]))
    .digest('hex');
  return digest.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}
