#include "app/training/corrections.h"

#include "base/text.h"
#include "base/classifier/features.h"

namespace mailcell {

CorrectionsTaken AddCorrections(std::vector<Example> corrections,
                                const std::vector<std::string>& new_labels,
                                std::vector<Example>& examples) {
  std::map<std::string, std::string> spellings;
  for (const Example& example : examples) spellings.emplace(ToLower(example.label), example.label);
  for (const std::string& label : new_labels) spellings.emplace(ToLower(label), label);

  CorrectionsTaken taken;
  std::map<TextDigest, Example> latest;
  for (Example& correction : corrections) {
    const auto known = spellings.find(ToLower(correction.label));
    if (known == spellings.end()) {
      ++taken.foreign[correction.label];
      continue;
    }
    ++taken.used;
    correction.label = known->second;
    correction.corrected = true;
    const TextDigest fingerprint = FingerprintOf(correction.View());
    latest[fingerprint] = std::move(correction);
  }
  if (latest.empty()) return taken;
  std::erase_if(examples,
                [&](const Example& each) { return latest.contains(FingerprintOf(each.View())); });
  for (auto& [fingerprint, correction] : latest) examples.push_back(std::move(correction));
  return taken;
}

}  // namespace mailcell
