#include "binding/label.h"

#include "binding/exports.h"
#include "binding/job.h"

namespace lexitail::binding {
namespace {

using namespace labelling;

AutomatonTables toAutomatonTables(Napi::Value value) {
  const auto tables = value.As<Napi::Object>();
  return {
      .words = std::string(getBytes(tables.Get("words"))),
      .classes = copyToVector<uint32_t>(tables.Get("classes")),
      .nodes = copyToVector<Node>(tables.Get("nodes")),
      .lists = copyToVector<uint32_t>(tables.Get("lists")),
      .sets = copyToVector<ListRange>(tables.Get("sets")),
      .starts = copyToVector<uint32_t>(tables.Get("starts")),
      .rules = copyToVector<TriggerRule>(tables.Get("rules")),
  };
}

RuleTables toRuleTables(Napi::Object rules) {
  RuleTables tables{
      .terms = {},
      .phraseWords = std::string(getBytes(rules.Get("phraseWords"))),
      .phrases = copyToVector<Phrase>(rules.Get("phrases")),
      .categories = copyToVector<CategoryRules>(rules.Get("categories")),
      .grammarTables = mapArray(rules.Get("grammars"), toAutomatonTables),
      .lexiconTables = toAutomatonTables(rules.Get("lexiconTriggers")),
      .sections = copyToVector<SectionContexts>(rules.Get("sections")),
      .prefixes = mapArray(rules.Get("prefixes"), toString),
  };
  for (const auto [kind, category, lowerBound, upperBound] :
       getSpan<std::array<double, 4>>(rules.Get("terms")))
    tables.terms.push_back(
        {Term::Kind{static_cast<uint8_t>(kind)}, static_cast<uint32_t>(category), lowerBound, upperBound});
  return tables;
}

Napi::Value createLabeller(const Napi::CallbackInfo& call) {
  return toHandle(call.Env(), "labeller",
                  std::make_shared<Labeller>(toRuleTables(call[0].As<Napi::Object>())));
}

Napi::Value startLoadingLabeller(const Napi::CallbackInfo& call) {
  auto runJob = [tables = toRuleTables(call[0].As<Napi::Object>())](const JobContext&) {
    return std::make_shared<Labeller>(tables);
  };
  return startJob(call.Env(), std::move(runJob),
                  [](Napi::Env env, const std::shared_ptr<Labeller>& labeller) {
                    return toHandle(env, "labeller", labeller);
                  });
}

Napi::Value createMentionAnnotator(const Napi::CallbackInfo& call) {
  const auto listResults = call[1].ToBoolean() ? listDecidingMentions : listMentions;
  return createAnnotator(call[0],
                         [listResults](Matcher& matcher, const ScannedBlock& block, uint64_t /*sequence*/) {
                           return listResults(matcher, block);
                         });
}

Napi::Value takeExcerpts(const Napi::CallbackInfo& call) {
  return Napi::String::New(call.Env(), fromHandle<Labeller>(call[0])->excerpts.takeExcerpts());
}

}  // namespace

void exportLabel(Napi::Env env, Napi::Object exports) {
  exports["createLabeller"] = toFunction(env, createLabeller);
  exports["loadLabeller"] = toFunction(env, startLoadingLabeller);
  exports["takeExcerpts"] = toFunction(env, takeExcerpts);
  exports["createMentionAnnotator"] = toFunction(env, createMentionAnnotator);
}

}  // namespace lexitail::binding
