import { z } from 'zod';
import { mapSource } from '@/lib/live';
import { maySee, pathsToAuthorizeListing, type UserRights } from '@/lib/model/access';
import { firstSorted } from '@/lib/model/arrays';
import { emptyInputSchema, hexIdSchema, nodePathSchema } from '@/lib/model/input-schemas';
import type { SessionIdentity } from '@/lib/model/sessions/past-session';
import { MAX_SAMPLE_SECONDS, type ServerLoad, TOP_ORDERS, type TopReport } from '@/lib/model/top';
import { defineQuery, defineTopic } from '../define-use-case';
import { requireHistory } from '../history/cluster-history';
import { periodSchema, toChangeRange } from '../history/schemas';
import { identifySessions, type SessionAtPath } from '../history/sessions/authors';
import { sampleStateSchema, serverLoadSchema, topReportSchema } from './output-schemas';

const ROWS = 20;

export const topUseCases = {
  /** Not a topic, because it reads every change in its period, and its rows should hold still to be read. `run` tells a page's counts apart. */
  'top.writes': defineQuery({
    needs: 'records',
    input: periodSchema.extend({
      path: nodePathSchema,
      session: hexIdSchema.optional(),
      order: z.enum(TOP_ORDERS),
      run: z.number().optional(),
    }),
    output: topReportSchema,
    paths: ({ path }, _, rights) => pathsToAuthorizeListing(rights, path),
    async run({ path, session, order, from, to }, context, { rights }) {
      const options = { path, session, order, limit: ROWS, ...toChangeRange({ from, to }) };
      const report = await requireHistory(context).run('countVisibleWrites', options, rights);
      const named = sessionsIn(report, path);
      const identities = await identifySessions(context, rights, named);
      return {
        ...report,
        identities: Object.fromEntries(
          named.map(({ session }, index) => [session, identities[index] as SessionIdentity]),
        ),
      };
    },
  }),

  'top.load': defineTopic({
    input: emptyInputSchema,
    output: serverLoadSchema,
    paths: () => [],
    source: (_, { liveTop }, rights) => mapSource(liveTop.load(), (load) => visibleLoad(load, rights)),
  }),

  /** `run` tells one sample from the next. */
  'top.sample': defineTopic({
    input: z.object({
      path: nodePathSchema,
      seconds: z.number().positive().max(MAX_SAMPLE_SECONDS),
      run: z.string().max(64),
    }),
    output: sampleStateSchema,
    paths: ({ path }) => [path],
    source: ({ path, seconds }, { liveTop }) => liveTop.sample(path, seconds, ROWS),
  }),
};

/** Each with a path that it wrote to, on which it depends what the user may learn of it. */
function sessionsIn({ sessions, paths }: TopReport, askedPath: string): SessionAtPath[] {
  return [
    ...sessions.map(({ session, paths: [top] }) => ({ session, path: top?.path ?? askedPath })),
    ...paths.flatMap(({ sessions, path }) => sessions.map(({ session }) => ({ session, path }))),
  ].flatMap(({ session, path }) => (session ? { session, path } : []));
}

/** The totals are for everyone, as on the Ensemble screen. A client may write anywhere, so it takes a role on the whole tree. */
function visibleLoad(load: ServerLoad, rights: UserRights): ServerLoad {
  const topLevel = load.topLevel?.filter(({ path }) => maySee(rights, path));
  const busiest = topLevel && firstSorted(topLevel, ROWS, (a, b) => b.writesPerSecond - a.writesPerSecond);
  return {
    ...load,
    // The page sorts them either way.
    topLevel: busiest ? [...new Set([...topLevel.slice(0, ROWS), ...busiest])] : null,
    clients: maySee(rights, '/') ? (load.clients?.slice(0, ROWS) ?? null) : null,
  };
}
