#include "sandbox/model/language_model.h"

namespace mailcell {

Conversation::Conversation(LanguageModel&, ModelBrief, TokenMeter, Journal, Deadline) {}
void Conversation::Describe(Consultation&) const {}
Result<std::string> Conversation::Chat(const ChatRequest&) {
  return Fail(Code::kFailed, "no model");
}
bool Conversation::answered() const { return false; }
std::string Conversation::trouble() const { return {}; }

}  // namespace mailcell
