#include "labelling/rules.h"

#include <utility>

namespace lexitail::labelling {

Rules::Rules(RuleTables tables)
    : RuleTables(std::move(tables)), lexiconTriggers(std::move(lexiconTables), words) {
  for (AutomatonTables& grammar : grammarTables) grammars.emplace_back(std::move(grammar), words);

  const std::string_view text = phraseWords;
  std::vector<uint32_t> phrase;
  size_t begin = 0;
  for (const Phrase& details : phrases) {
    for (phrase.clear(); text.at(begin) != '\n';) {
      const size_t end = text.find(' ', begin);
      phrase.push_back(words.internText(text.substr(begin, end - begin)));
      begin = end + 1;
    }
    ++begin;
    termTrie.addPhrase(phrase, details);
  }
}

}  // namespace lexitail::labelling
