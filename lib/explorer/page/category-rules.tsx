// The contexts and sections in which a category's mentions count.

import type { VNode } from 'preact';
import type { Context, ContextRule, SectionList } from '../protocol.js';
import { RemoveButton, SelectField } from './components.js';
import { CONTEXT_NAMES, CONTEXT_RULE_NAMES, formatSection, SECTION_LIST_NAMES } from './display-text.js';
import { submitChange } from './lexicon-actions.js';
import type { TabProps } from './tab-props.js';

type RuleProps = Omit<TabProps, 'address'>;

function SectionRule({ editor, category, list }: RuleProps & { list: SectionList }): VNode {
  const { lexicon, sectionNames } = editor.state;
  const sections = lexicon.categories[category][list] ?? [];
  const setSection = (section: string, present: boolean): void =>
    submitChange({ kind: 'setSection', category, list, section, present }, {});
  const options = sectionNames
    .filter((name) => !sections.includes(name))
    .map((name): [string, string] => [name, formatSection(name)]);
  return (
    <>
      <div class="rule">
        {SECTION_LIST_NAMES[list]}
        <SelectField<string>
          label={`${SECTION_LIST_NAMES[list]} section`}
          options={[['', 'add a section'], ...options]}
          value=""
          onChange={(section) => setSection(section, true)}
        />
      </div>
      <ul class="entries">
        {sections.map((section) => (
          <li key={section}>
            <b>{formatSection(section)}</b>
            <RemoveButton phrase={formatSection(section)} onClick={() => setSection(section, false)} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function CategoryRules(props: RuleProps): VNode {
  const { category } = props;
  const { lexicon, defaultContextRules } = props.editor.state;
  const rules = { ...defaultContextRules, ...lexicon.categories[category].contexts };
  return (
    <>
      <h3>Contexts</h3>
      <p class="hint">Which mentions make a note positive in this category.</p>
      {(Object.keys(CONTEXT_NAMES) as Context[]).map((context) => (
        <div key={context} class="rule">
          {CONTEXT_NAMES[context]}
          <SelectField<ContextRule>
            label={`Rule for ${context} mentions`}
            options={Object.entries(CONTEXT_RULE_NAMES)}
            value={rules[context]}
            onChange={(rule) => submitChange({ kind: 'setContextRule', category, context, rule }, {})}
          />
        </div>
      ))}
      <h3>Sections</h3>
      <p class="hint">Without a rule, every section counts.</p>
      <SectionRule {...props} list="sections" />
      <SectionRule {...props} list="excludedSections" />
    </>
  );
}
