import { render, type VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { type Address, address as currentAddress, updateAddress } from './address.js';
import { CategorySelector, FirstCategoryForm } from './categories.js';
import { ActionButton } from './components.js';
import { describeChange } from './display-text.js';
import { type Editor, editorStatus, startEditor } from './editor.js';
import { ExploreTab } from './explore-tab.js';
import { GoldTab } from './gold-tab.js';
import { projectHistory, restoreChange } from './lexicon-actions.js';
import { useObservable } from './observable.js';
import { ReviewTab } from './review-tab.js';
import { installInputGuards, useShortcuts } from './shortcuts.js';
import { ErrorBanner, ExternalEditNotice, SaveStatus } from './status.js';
import './base.css';
import './status.css';
import './panes.css';
import './review.css';
import './gold.css';

const TABS = [
  { id: 'explore', name: 'Explore', keys: { '↑ ↓': 'move', '/': 'search', Esc: 'end the search' } },
  {
    id: 'review',
    name: 'Review',
    keys: { '↑ ↓': 'note', '← →': 'mention', '/': 'find an id', E: 'edit the phrase' },
  },
  { id: 'gold', name: 'Gold', keys: { '↑ ↓': 'note', 'PgUp PgDn': 'scroll', '⌫': 'clear the judgement' } },
];

function HistoryButtons({ editor }: { editor: Editor }): VNode {
  const history = projectHistory(editor);
  const [undoChange, redoChange] = [() => restoreChange(editor, 'undo'), () => restoreChange(editor, 'redo')];
  const [undoItem, redoItem] = [history.undo.at(-1), history.redo.at(-1)];
  useShortcuts({ u: undoChange, 'ctrl+z': undoChange, 'shift+u': redoChange, 'ctrl+shift+z': redoChange });
  return (
    <div class="history">
      <ActionButton
        shortcut="U"
        disabled={!undoItem}
        title={undoItem && describeChange(undoItem.change)}
        onClick={undoChange}
      >
        Undo
      </ActionButton>
      <ActionButton
        shortcut="⇧U"
        disabled={!redoItem}
        title={redoItem && describeChange(redoItem.change)}
        onClick={redoChange}
      >
        Redo
      </ActionButton>
    </div>
  );
}

function ExplorerLayout({ editor, address }: { editor: Editor; address: Address }): VNode {
  const { lexicon, externalEdit, fileName } = editor.state;
  const categoryNames = Object.keys(lexicon.categories);
  const category = categoryNames.find((name) => name === address.category) ?? categoryNames.at(0);
  const tab = TABS.find(({ id }) => id === address.tab) ?? TABS[0];
  const Tab = tab.id === 'review' ? ReviewTab : ExploreTab;
  useLayoutEffect(() => {
    if (category !== address.category) updateAddress({ category });
  });
  useShortcuts(Object.fromEntries(TABS.map(({ id }, i) => [i + 1, () => updateAddress({ tab: id })])));

  return (
    <>
      <header>
        <h1>lexitail</h1>
        <nav>
          {TABS.map(({ id, name }, i) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === tab.id}
              onClick={() => updateAddress({ tab: id })}
            >
              {name}
              <kbd>{i + 1}</kbd>
            </button>
          ))}
        </nav>
        {tab.id !== 'gold' && category !== undefined && (
          <CategorySelector names={categoryNames} category={category} />
        )}
        {tab.id !== 'gold' && <HistoryButtons editor={editor} />}
      </header>
      {tab.id === 'gold' ? (
        <GoldTab editor={editor} address={address} />
      ) : category === undefined ? (
        <FirstCategoryForm />
      ) : (
        // The address has the selection of another category until the effect above has run.
        category === address.category && (
          <Tab key={category} editor={editor} address={address} category={category} />
        )
      )}
      {externalEdit && <ExternalEditNotice edit={externalEdit} fileName={fileName} />}
      <ErrorBanner status={editor} />
      <footer>
        <SaveStatus status={editor} />
        <span class="shortcuts">
          {Object.entries(tab.keys).map(([key, description]) => (
            <span key={key}>
              <kbd>{key}</kbd> {description}
            </span>
          ))}
        </span>
        <bdi>{(tab.id === 'gold' && editor.state.gold?.fileName) || fileName}</bdi>
      </footer>
    </>
  );
}

function App(): VNode {
  const status = useObservable(editorStatus);
  const address = useObservable(currentAddress);
  const { state } = status;
  return state ? (
    <ExplorerLayout editor={{ ...status, state }} address={address} />
  ) : (
    <ErrorBanner status={status} />
  );
}

render(<App />, document.body);
installInputGuards();
startEditor();
