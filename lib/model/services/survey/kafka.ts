/** A Kafka broker: `/brokers/ids/<id>` holds JSON. */
import { z } from 'zod';
import { jsonOf } from '../../text';
import { hostSchema, parseAddress, portSchema } from '../address';
import type { Entry } from '../layouts';
import { objectSchema, toMetadata } from '../layouts/json';
import type { InstanceDetails } from '../types';

const endpointsSchema = z.array(z.string()).catch([]);
const plaintextSchema = z.object({ host: hostSchema, port: portSchema });

export function decodeBroker({ name, text }: Entry): InstanceDetails | undefined {
  const fields = objectSchema.safeParse(jsonOf(text)).data;
  if (!fields) return undefined;
  // `host` is null where there is no plaintext listener, and the oldest entries have no endpoints.
  const listeners = endpointsSchema.parse(fields.endpoints).map((url) => parseAddress(url.replace(/^[^/]*\/\//, '')));
  const address = listeners.find(Boolean) ?? plaintextSchema.safeParse(fields).data;
  return address && { ...address, weight: null, state: 'up', metadata: { 'broker.id': name, ...toMetadata(fields) } };
}
