#include "base/classifier/phrases.h"
#include "base/word_list.h"
#include "ingest/agent/steps.h"

namespace mailcell::ingest::agent {
namespace {

constexpr std::string_view kGrave =
    "chargeback|charge back|lawyer|solicitor|attorney|legal action|small claims|trading standards|"
    "ombudsman|fraud|fraudulent|hacked|unauthorised|unauthorized|data breach|injured|injury|"
    "caught fire|electric shock|allergic reaction|sparks|choking";
constexpr std::string_view kRelaxed =
    "not urgent|isnt urgent|nothing urgent|no rush|no hurry|not in a hurry|not in a rush|"
    "whenever you can|when you get a chance";
constexpr std::string_view kPressing =
    "urgent|urgently|asap|immediately|emergency|right away|by tomorrow|by tonight|is tomorrow|"
    "it today|it tomorrow|third time|third email|second email|fourth time|final notice|"
    "still no reply|still no response|charged twice|double charged";

}  // namespace

Urgency UrgencyOf(std::string_view text, std::string_view category) {
  // Spam always claims to be urgent.
  if (category == "spam") return Urgency::kLow;
  const classifier::Phrases words(text);
  if (words.HasOneOf(kGrave)) return Urgency::kHigh;
  if (category == "thanks" || words.HasOneOf(kRelaxed)) return Urgency::kLow;
  if (words.HasOneOf(kPressing) || IsListed(category, "cancel|change_address|change_order")) {
    return Urgency::kHigh;
  }
  return Urgency::kNormal;
}

}  // namespace mailcell::ingest::agent
