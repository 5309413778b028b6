import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { updateAddress } from './address.js';
import { ActionButton, SelectField, TextForm } from './components.js';
import { quotePhrase } from './display-text.js';
import { submitChange } from './lexicon-actions.js';
import { useShortcuts } from './shortcuts.js';

interface NameFormProps {
  submitLabel: string;
  /** The category to rename. If undefined, the form adds a category. */
  renamedCategory?: string;
  onClose(): void;
}

function NameForm({ submitLabel, renamedCategory, onClose }: NameFormProps): VNode {
  const inputRef = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => inputRef.current?.select(), []);
  useShortcuts({ escape: onClose });
  const submitName = (name: string): void => {
    onClose();
    if (name === '' || name === renamedCategory) return;
    submitChange(
      renamedCategory === undefined
        ? { kind: 'addCategory', category: name }
        : { kind: 'renameCategory', category: renamedCategory, name },
      undefined,
      () => updateAddress({ category: name }),
    );
  };
  return (
    <TextForm
      label="Name of the category"
      value={renamedCategory}
      inputRef={inputRef}
      onSubmitText={submitName}
      onCancel={onClose}
    >
      <button type="submit" class="action primary">
        {submitLabel}
      </button>
    </TextForm>
  );
}

export function FirstCategoryForm(): VNode {
  return (
    <main class="empty-state">
      <h2>What are you looking for?</h2>
      <p>
        Name a category, such as <i>diabetes</i>. You will be shown the terms that your notes use in the same
        way, to accept or reject. Each one that you accept brings more.
      </p>
      <NameForm submitLabel="Start" onClose={() => {}} />
    </main>
  );
}

export function CategorySelector({ names, category }: { names: string[]; category: string }): VNode {
  // The form keeps the category that it was opened for, even if another is selected meanwhile.
  const [form, setForm] = useState<Omit<NameFormProps, 'onClose'>>();
  const closeForm = (): void => setForm(undefined);
  if (form) {
    return (
      <div class="categories">
        {form.renamedCategory !== undefined && <span>Rename {quotePhrase(form.renamedCategory)} to</span>}
        <NameForm {...form} onClose={closeForm} />
        <ActionButton variant="subtle" onClick={closeForm}>
          Cancel
        </ActionButton>
      </div>
    );
  }
  return (
    <div class="categories">
      <SelectField
        label="Category"
        options={names.map((name) => [name, name])}
        value={category}
        onChange={(name) => updateAddress({ category: name })}
      />
      <ActionButton variant="subtle" onClick={() => setForm({ submitLabel: 'Add' })}>
        New
      </ActionButton>
      <ActionButton
        variant="subtle"
        onClick={() => setForm({ submitLabel: 'Rename', renamedCategory: category })}
      >
        Rename
      </ActionButton>
      <ActionButton
        variant="subtle"
        onClick={() =>
          confirm(`Delete ${quotePhrase(category)} and all of its terms?`) &&
          submitChange({ kind: 'removeCategory', category })
        }
      >
        Delete
      </ActionButton>
    </div>
  );
}
