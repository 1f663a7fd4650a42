import { z } from 'zod';
import { parseInstant } from '@/lib/admin/history/instant';
import { pathsToAuthorizeListing } from '@/lib/model/access';
import { ZoodeckError } from '@/lib/model/errors';
import { PAST_SCREENS } from '@/lib/model/history';
import { defineQuery } from '../define-use-case';
import { requireHistory } from '../history/cluster-history';
import { notesSchema, positionSchema } from '../history/schemas';
import { realPathOf } from '../secrets/searchable-text';
import { noticedChangeOf } from './noticed-change';
import { shownScopes } from './shown-scopes';

const MAX_INSTANT_LENGTH = 100;
const MAX_SELECTED_LENGTH = 16_384;

export const pastUseCases = {
  /**
   * The transaction that a user means by `at`, or the newest. With `beforeEntry`, it is the one before the change that
   * this entry of the activity log tells of.
   */
  'past.locate': defineQuery({
    needs: 'records',
    input: z.object({ at: z.string().max(MAX_INSTANT_LENGTH).optional(), beforeEntry: z.int().optional() }),
    output: z.object({ position: positionSchema, notes: notesSchema }),
    paths: () => [],
    async run({ at, beforeEntry }, context, { rights }) {
      const history = requireHistory(context);
      let instant = at === undefined ? undefined : parseInstant(at);
      if (beforeEntry !== undefined) {
        const noticed = await noticedChangeOf(beforeEntry, context, rights);
        if (!noticed) throw new ZoodeckError('NO_ACTIVITY_ENTRY', {});
        instant = await history.run('instantBeforeNoticed', rights, noticed);
      }
      const { position, notes } = await history.treeAt(instant, rights);
      return { position, notes };
    },
  }),

  /** The nearest instant at which the znodes of a screen were different. Null if the files have none. */
  'past.step': defineQuery({
    needs: 'tree',
    input: z.object({
      screen: z.enum(PAST_SCREENS),
      selected: z.string().max(MAX_SELECTED_LENGTH).optional(),
      direction: z.enum(['previous', 'next']),
    }),
    output: positionSchema.nullable(),
    // The other screens show whatever the user may see.
    paths: ({ screen, selected = '/' }, { masker }, rights) =>
      screen === 'tree' ? pathsToAuthorizeListing(rights, realPathOf(selected, masker)) : [],
    async run({ screen, selected, direction }, context, { rights }) {
      const history = requireHistory(context);
      const scopes = await shownScopes(context, rights, screen, selected && realPathOf(selected, context.masker));
      const instant = await history.run('adjacentInstant', rights, scopes, context.instant?.zxid, direction);
      return instant ? (await history.treeAt(instant, rights)).position : null;
    },
  }),
};
