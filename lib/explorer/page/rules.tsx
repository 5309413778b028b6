// User-defined rules: triggers and irrelevant phrases.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Context, Lexicon, TriggerKind } from '../protocol.js';
import { ActionButton, PhraseText, RemoveButton, SelectField } from './components.js';
import { CONTEXT_NAMES, ROLE_NAMES } from './display-text.js';
import { submitChange } from './lexicon-actions.js';

const MAX_RECENT_PHRASES = 30;

interface TriggerFormProps {
  category: string;
  disabled: boolean;
  onSubmit(trigger: { context: Context; role: TriggerKind; category?: string }): void;
}

export function TriggerForm({ category, disabled, onSubmit }: TriggerFormProps): VNode {
  const [context, setContext] = useState<Context>('negated');
  const [role, setRole] = useState<TriggerKind>('before');
  const [scope, setScope] = useState<'lexicon' | 'category'>('lexicon');
  return (
    <span class="trigger-form">
      <SelectField<Context>
        label="Context"
        options={Object.entries(CONTEXT_NAMES)}
        value={context}
        onChange={setContext}
      />
      <SelectField<TriggerKind>
        label="Role"
        options={Object.entries(ROLE_NAMES)}
        value={role}
        onChange={setRole}
      />
      <SelectField<typeof scope>
        label="Scope"
        options={[
          ['lexicon', 'all categories'],
          ['category', 'this category'],
        ]}
        value={scope}
        onChange={setScope}
      />
      <ActionButton
        disabled={disabled}
        onClick={() => onSubmit({ context, role, category: scope === 'category' ? category : undefined })}
      >
        Add trigger
      </ActionButton>
    </span>
  );
}

function listTriggers(triggers: Lexicon['triggers'] = {}, category?: string) {
  return (Object.keys(CONTEXT_NAMES) as Context[]).flatMap((context) =>
    (Object.keys(ROLE_NAMES) as TriggerKind[]).flatMap((role) =>
      [...new Set(triggers[context]?.[role])].map((phrase) => ({ category, context, role, phrase })),
    ),
  );
}

export function CustomRules({ lexicon, category }: { lexicon: Lexicon; category: string }): VNode {
  const { triggers, categories } = lexicon;
  const customTriggers = [
    ...listTriggers(categories[category].triggers, category),
    ...listTriggers(triggers),
  ];
  const irrelevant = [...new Set(categories[category].irrelevant.slice(-MAX_RECENT_PHRASES))].reverse();
  return (
    <>
      <h3>Your triggers</h3>
      <p class="hint">They add to the built-in ones.</p>
      <ul class="entries">
        {customTriggers.map((trigger) => (
          <li key={JSON.stringify(trigger)}>
            <span>
              <PhraseText text={trigger.phrase} />
              <small>
                {CONTEXT_NAMES[trigger.context]} · {ROLE_NAMES[trigger.role]} ·{' '}
                {trigger.category === undefined ? 'all categories' : 'this category'}
              </small>
            </span>
            <RemoveButton
              phrase={trigger.phrase}
              onClick={() => submitChange({ kind: 'setTrigger', ...trigger, present: false }, {})}
            />
          </li>
        ))}
      </ul>
      <h3>Latest irrelevant phrases</h3>
      <p class="hint">A term inside one is not counted.</p>
      <ul class="entries">
        {irrelevant.map((phrase) => (
          <li key={phrase}>
            <span>
              <PhraseText text={phrase} />
            </span>
            <RemoveButton
              phrase={phrase}
              onClick={() =>
                submitChange({ kind: 'assignPhrase', category, phrase, from: 'irrelevant', list: null }, {})
              }
            />
          </li>
        ))}
      </ul>
    </>
  );
}
