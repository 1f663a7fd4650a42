import { z } from 'zod';
import { hexIdSchema } from '@/lib/model/input-schemas';
import type { PastSession, SessionIdentity } from '@/lib/model/sessions/past-session';
import { defineQuery } from '../../define-use-case';
import { field } from '../../schemas/fields';
import { identifySessions } from './authors';
import { pastSessionSchema, sessionIdentitySchema } from './schemas';

const MAX_SESSIONS = 200;

export const pastSessionUseCases = {
  /** Only the names, which are quick to find. */
  'history.sessions': defineQuery({
    needs: 'records',
    input: z.object({ ids: z.array(hexIdSchema).max(MAX_SESSIONS) }),
    output: z.record(field.name, sessionIdentitySchema),
    paths: () => [],
    async run({ ids }, context, { rights }): Promise<Record<string, SessionIdentity>> {
      if (!context.history) return {};
      const identities = await identifySessions(
        context,
        rights,
        ids.map((session) => ({ session })),
      );
      return Object.fromEntries(identities.map((identity, index) => [ids[index], identity]));
    },
  }),

  'history.session': defineQuery({
    needs: 'records',
    input: z.object({ id: hexIdSchema }),
    output: pastSessionSchema,
    paths: () => [],
    async run({ id }, context, { rights }): Promise<PastSession> {
      if (!context.history) return { id, isOwn: false, life: undefined };
      const { life, path } = await context.history.run('describeSession', id, rights);
      const [identity] = await identifySessions(context, rights, [{ session: id, path }]);
      return { ...(identity as SessionIdentity), id, life };
    },
  }),
};
