#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lexitail::deid {

// The role of a word that signals an identifier, or rules one out. Model files store these values, and
// scripts/deid/word-list.js assigns them.
enum class Keyword : uint8_t {
  kNone,
  kMonth,           // a full name that has no other meaning
  kAmbiguousMonth,  // "may", "dec"
  kOtherMonth,      // "april", "feb": a month if a number is adjacent
  kUnit,
  kIdLabel,      // "mrn"
  kWeakIdLabel,  // "case": a label only before "number" or "#"
  kPhoneLabel,
  kTitle,
  kCredential,
  kRole,
  kRelative,
  kFacilityHead,  // "hospital"
  kFacilityModifier,
  kFacilityName,
  kStreetHead,
  kEponymHead,  // "disease"
  kDepartment,
  kRegion,  // a country, nationality or language
  kWeekday,
  kHoliday,
  kPlacePart,
  kOrganization,
};

// What the word lists say about a word or phrase. In each level, 0 means unlisted and 1 most frequent.
struct WordClasses {
  uint32_t bits = 0;

  uint32_t getDictionaryLevel() const { return bits & 7; }
  uint32_t getFirstNameLevel() const { return bits >> 3 & 3; }
  uint32_t getSurnameLevel() const { return bits >> 5 & 3; }
  uint32_t getPlaceLevel() const { return bits >> 7 & 3; }
  // 1 for a term or abbreviation, 2 for a drug or product, 3 for an eponym.
  uint32_t getClinicalKind() const { return bits >> 9 & 3; }
  bool isState() const { return (bits >> 11 & 1) != 0; }
  bool isFunctionWord() const { return (bits >> 12 & 1) != 0; }
  Keyword getKeyword() const { return static_cast<Keyword>(bits >> 13 & 31); }
  bool isPhrasePrefix() const { return (bits & kPhrasePrefixBit) != 0; }
  bool canContinuePhrase() const { return (bits & kPhraseContinuationBit) != 0; }
  uint32_t getListBits() const { return bits & (kPhrasePrefixBit - 1); }
  bool isCommonWord() const { return getDictionaryLevel() != 0 && getDictionaryLevel() <= 3; }

  static constexpr uint32_t kPhrasePrefixBit = 1 << 18, kPhraseContinuationBit = 1 << 19;
};

// Maps the hash of a word or phrase to its classes.
class WordList {
 public:
  struct Entry {
    uint32_t hash;
    WordClasses classes;
  };

  // Throws InputError unless the hashes increase.
  explicit WordList(std::vector<Entry> entries);

  WordClasses findClasses(uint32_t hash) const {
    for (uint32_t i = bucketStarts_[hash >> 16]; i < bucketStarts_[(hash >> 16) + 1]; ++i)
      if (entries_[i].hash == hash) return entries_[i].classes;
    return {};
  }

 private:
  std::vector<Entry> entries_;
  std::vector<uint32_t> bucketStarts_;  // by the upper 16 bits of a hash
};

}  // namespace lexitail::deid
