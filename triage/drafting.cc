#include "triage/drafting.h"

#include <algorithm>
#include <set>

#include "base/files.h"
#include "base/protocol/reply_template.h"
#include "base/text.h"
#include "base/text_file.h"
#include "triage/classifier_file.h"

namespace mailcell::triage {
namespace {

constexpr std::string_view kSuffix = ".txt";
constexpr std::size_t kMaxTemplateBytes = 64 << 10;

using Templates = std::map<std::string, std::string>;

std::string CategoryOf(std::string_view file_name) {
  return ToLower(file_name.substr(0, file_name.size() - kSuffix.size()));
}

Result<Templates> ReadTemplates(const std::string& folder) {
  ASSIGN_OR_RETURN(const std::vector<std::string> names, ListDirectory(folder));
  Templates templates;
  for (const std::string& name : names) {
    if (!ToLower(name).ends_with(kSuffix)) continue;
    const std::string path = fmt::format("{}/{}", folder, name);
    ASSIGN_OR_RETURN(std::string text, ReadTextFile(path, kMaxTemplateBytes));
    if (const Status sound = CheckReplyTemplate(text); !sound.ok()) return sound.error().In(path);
    templates[CategoryOf(name)] = std::move(text);
  }
  return templates;
}

}  // namespace

bool Allows(const std::optional<std::vector<std::string>>& names, const std::string& name) {
  return !names || std::ranges::count(*names, name) > 0;
}

std::vector<Signature> Only(const std::optional<std::vector<std::string>>& names,
                            std::vector<Signature> declared) {
  std::erase_if(declared, [&](const Signature& one) { return !Allows(names, one.name); });
  return declared;
}

std::vector<std::string> CategoriesOf(const TriageContext& context) {
  std::set<std::string> categories{"other", "spam"};
  for (const auto& [category, text] : context.templates) categories.insert(category);
  categories.erase("holding");
  return {categories.begin(), categories.end()};
}

Result<TriageContext> LoadTriageContext(const DraftingSettings& settings) {
  TriageContext context{.signature = settings.signature, .min_confidence = settings.min_confidence};
  if (!settings.templates.empty()) {
    ASSIGN_OR_RETURN(context.templates, ReadTemplates(settings.templates));
  }
  if (!settings.classifier.empty()) {
    ASSIGN_OR_RETURN(const auto classifier, LoadClassifier(settings.classifier));
    context.model = classifier->bytes;
  }
  // With a folder of the operator's own, only the holding reply is ever filled in.
  for (const EmbeddedFile& file : ShippedTemplates()) {
    if (settings.templates.empty() || file.name == "holding.txt") {
      context.templates.emplace(CategoryOf(file.name), file.text);
    }
  }
  return context;
}

}  // namespace mailcell::triage
