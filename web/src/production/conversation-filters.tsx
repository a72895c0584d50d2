import { useApi } from '../data/use-api.ts';
import { FilterChip, Select } from '../ui/filters.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import type { ConversationsView } from './views.ts';

const OUTCOMES = { fail: 'Flagged', error: 'Could not be graded' };
const FEEDBACK = { any: 'Given', low: 'Rated poorly' };

const NAMED = [
  ['criterion', 'Criterion', 'criteria'],
  ['tag', 'Tag', 'tags'],
  ['version', 'Version', 'versions'],
  ['source', 'Source', 'sources'],
] as const;

interface Props {
  filter: ConversationsView;
  onChange: (change: ConversationsView) => void;
}

export function ConversationFilters({ filter, onChange }: Props) {
  const choices = useApi('conversationChoices', {}).data;
  const { search, criterion, outcome = criterion ? 'fail' : undefined, feedback, subject } = filter;
  return (
    <div className="row toolbar">
      <SearchBox
        label="Search what was said"
        value={search}
        onSearch={(text) => onChange({ search: text || undefined })}
      />
      <Select
        label="Verdict"
        any="Any"
        value={outcome}
        options={['fail', 'error']}
        wordsOf={(option) => OUTCOMES[option]}
        onChange={(chosen) => onChange({ outcome: chosen, criterion: chosen && criterion })}
      />
      {NAMED.map(([name, label, list]) => (
        <Select
          key={name}
          label={label}
          any="Any"
          value={filter[name]}
          options={choices?.[list] ?? []}
          onChange={(value) => onChange({ [name]: value })}
        />
      ))}
      <Select
        label="Feedback"
        any="Any or none"
        value={feedback}
        options={['any', 'low']}
        wordsOf={(option) => FEEDBACK[option]}
        onChange={(chosen) => onChange({ feedback: chosen })}
      />
      <FilterChip name="Patient" value={subject?.slice(0, 8)} clear={{ subject: undefined }} />
    </div>
  );
}
