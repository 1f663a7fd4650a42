/** `/dubbo/service/<interface>/{"hostname":"10.0.0.5","port":9090}`. Java consumers read only the name. */
import { z } from 'zod';
import { jsonOf } from '../../text';
import { hostSchema, portSchema } from '../address';
import { decodeAnnex, encodeAnnex } from './annex';
import { objectSchema, toMetadata } from './json';
import type { Layout } from './layout';

const addressSchema = z.object({ host: hostSchema, port: portSchema });

export const jsonName: Layout = {
  name: 'json-name',
  root: '/dubbo/service',
  describedBy: 'name',
  carries: ['weight', 'metadata', 'IPv6'],
  parents: 'persistent',

  decode({ name, text }) {
    const { hostname, host, ip, address, port, ...others } = objectSchema.safeParse(jsonOf(name)).data ?? {};
    const parsed = addressSchema.safeParse({ host: hostname ?? host ?? ip ?? address, port }).data;
    if (!parsed) return undefined;
    const annex = decodeAnnex(text);
    const metadata = { ...annex?.metadata, ...toMetadata(others) };
    return { ...parsed, weight: annex?.weight ?? null, state: 'up', metadata };
  },

  encode(endpoint) {
    const { host, port } = endpoint;
    return { name: JSON.stringify({ hostname: host, port }), text: encodeAnnex(endpoint) ?? host };
  },
};
