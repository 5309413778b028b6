#include "labelling/labeller.h"

#include <algorithm>
#include <utility>

namespace lexitail::labelling {
namespace {

// Converts UTF-8 byte offsets to UTF-16 code unit offsets in constant time.
class Utf16Index {
 public:
  void resetText(std::string_view text) {
    text_ = text;
    blockUnits_.assign(1, 0);
  }

  uint32_t convertOffset(uint32_t offset) {
    while (blockUnits_.size() <= offset / kBlockBytes) {
      const char* const block = text_.data() + kBlockBytes * (blockUnits_.size() - 1);
      blockUnits_.push_back(blockUnits_.back() + countUnits({block, kBlockBytes}));
    }
    return blockUnits_[offset / kBlockBytes] +
           countUnits(text_.substr(offset - offset % kBlockBytes, offset % kBlockBytes));
  }

 private:
  static constexpr size_t kBlockBytes = 64;

  // A continuation byte adds no unit, and the lead byte of a four-byte sequence adds two.
  static uint8_t countUnits(std::string_view bytes) {
    uint8_t units = 0;
    for (const char byte : bytes)
      units += static_cast<int>((byte & 0xC0) != 0x80) + static_cast<int>(static_cast<uint8_t>(byte) >= 0xF0);
    return units;
  }

  std::string_view text_;
  std::vector<uint32_t> blockUnits_;  // before each block, as far as they have been needed
};

// Encodes the mentions of the matcher's current note.
class MentionWriter {
 public:
  explicit MentionWriter(const Matcher& matcher) : matcher_(matcher) {}

  void beginNote(size_t mentionCount) {
    values.push_back(static_cast<double>(mentionCount));
    index_.resetText(matcher_.getText());
  }

  void appendMention(const Mention& mention) {
    values.push_back(mention.term);
    appendOffsets(mention.words, mention.isStemMatch);
    values.push_back(mention.value);
    values.push_back(mention.section);
    values.push_back(static_cast<double>(mention.label));
    const size_t countIndex = values.size();
    values.push_back(0);
    for (uint8_t context = 0; context < kContextCount; ++context) {
      if (!mention.hasContext(Context{context})) continue;
      const Cue& cue = mention.cues[context];
      values.insert(values.end(), {static_cast<double>(context), static_cast<double>(cue.kind),
                                   static_cast<double>(cue.id)});
      if (cue.kind == Cue::Kind::kTrigger) appendTriggerWords(cue);
      appendOffsets(cue.words, false);
      ++values[countIndex];
    }
  }

  std::vector<double> values;

 private:
  void appendOffsets(TokenRange words, bool isStemMatch) {
    const Token &first = matcher_.getTokens()[words.begin], &last = matcher_.getTokens()[words.end - 1];
    const PieceTable::Details& details = matcher_.getPieces().getDetails(first);
    values.push_back(index_.convertOffset(first.offset) + details.start +
                     (isStemMatch ? details.prefixLength : 0));
    values.push_back(index_.convertOffset(last.offset) + matcher_.getPieces().getDetails(last).end);
  }

  // Appends the word count, and each word's index in the grammar. Any other word is -1, so that the result
  // holds no text of the note.
  void appendTriggerWords(const Cue& cue) {
    const Automaton& grammar = matcher_.getRules().grammars[cue.id];
    values.push_back(cue.words.end - cue.words.begin);
    for (uint32_t i = cue.words.begin; i < cue.words.end; ++i)
      values.push_back(static_cast<int32_t>(grammar.getLocalWord(matcher_.getTokens()[i])));
  }

  const Matcher& matcher_;
  Utf16Index index_;
};

}  // namespace

// A block has at least one note, so the first kMaxNoteCount blocks are enough.
void ExcerptQueue::addBlock(const ScannedBlock& block, uint64_t sequence) {
  const std::scoped_lock lock(mutex_);
  if (block.size() == 0 ||
      (excerptsByBlock_.size() >= kMaxNoteCount && sequence > excerptsByBlock_.rbegin()->first))
    return;
  std::string& excerpts = excerptsByBlock_[sequence];
  for (size_t note = 0; note < std::min(block.size(), kMaxNoteCount); ++note) {
    const std::string_view text = block[note].text;
    const size_t size = std::min(text.size(), kMaxExcerptBytes);
    excerpts.append(text.substr((text.size() - size) / 2, size)).push_back('\0');
  }
}

std::string ExcerptQueue::takeExcerpts() {
  const std::scoped_lock lock(mutex_);
  return excerptsByBlock_.empty() ? ""
                                  : std::move(excerptsByBlock_.extract(excerptsByBlock_.begin()).mapped());
}

std::vector<double> listMentions(Matcher& matcher, const ScannedBlock& block) {
  MentionWriter writer(matcher);
  for (size_t note = 0; note < block.size(); ++note) {
    matcher.matchNote(block[note]);
    writer.beginNote(matcher.getMentions().size());
    for (const Mention& mention : matcher.getMentions()) writer.appendMention(mention);
  }
  return std::move(writer.values);
}

std::vector<double> listDecidingMentions(Matcher& matcher, const ScannedBlock& block) {
  struct Tally {
    uint32_t mentionCount = 0;
    const Mention* deciding = nullptr;
  };
  const Rules& rules = matcher.getRules();
  MentionWriter writer(matcher);
  std::vector<Tally> tallies(rules.categories.size());
  std::vector<uint32_t> mentionedCategories;
  for (size_t note = 0; note < block.size(); ++note) {
    matcher.matchNote(block[note]);
    mentionedCategories.clear();
    for (const Mention& mention : matcher.getMentions()) {
      const uint32_t category = rules.terms[mention.term].category;
      Tally& tally = tallies[category];
      if (tally.mentionCount++ == 0) mentionedCategories.push_back(category);
      if (tally.deciding == nullptr || mention.label < tally.deciding->label) tally.deciding = &mention;
    }
    writer.beginNote(mentionedCategories.size());
    for (const uint32_t category : mentionedCategories) {
      const Tally tally = std::exchange(tallies[category], {});
      writer.values.push_back(tally.mentionCount);
      writer.appendMention(*tally.deciding);
    }
  }
  return std::move(writer.values);
}

}  // namespace lexitail::labelling
