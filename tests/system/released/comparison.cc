#include "tests/system/released/comparison.h"

#include <cmath>
#include <optional>
#include <set>

#include <fmt/core.h>

namespace mailcell::released {
namespace {

using Lines = std::vector<std::string>;
using Fields = std::set<std::string>;

// A model computes in single precision, which compilers and processors round differently.
constexpr double kRounding = 1e-4;

bool IsSameValue(const Record& before, const Record& after) {
  if (!before.is_number_float() || !after.is_number()) return before == after;
  return std::abs(before.get<double>() - after.get<double>()) < kRounding;
}

void AddLosses(const Record& before, const Record& after, const std::string& path,
               const Fields& exempt, Lines& losses) {
  if (before.is_object() && after.is_object()) {
    for (const auto& [key, value] : before.items()) {
      const std::string field = path.empty() ? key : fmt::format("{}/{}", path, key);
      if (exempt.contains(field)) continue;
      if (after.contains(key)) {
        AddLosses(value, after.at(key), field, exempt, losses);
      } else {
        losses.push_back(field + " is gone");
      }
    }
  } else if (before.is_array() && after.is_array() && before.size() == after.size()) {
    for (std::size_t i = 0; i < before.size(); ++i)
      AddLosses(before[i], after[i], path, exempt, losses);
  } else if (!IsSameValue(before, after)) {
    losses.push_back(fmt::format("{} was {} and is {}", path, before.dump(), after.dump()));
  }
}

// Takes the record that is like `before` out of `candidates`, or says how the nearest differs.
Lines TakeMatch(const Record& before, const Fields& exempt, std::vector<Record>& candidates) {
  std::optional<Lines> fewest;
  for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
    Lines losses;
    AddLosses(before, *candidate, "", exempt, losses);
    if (losses.empty()) {
      candidates.erase(candidate);
      return {};
    }
    if (!fewest || losses.size() < fewest->size()) fewest = std::move(losses);
  }
  return fewest.value_or(Lines{"it is gone"});
}

std::string NameOf(const Record& record) {
  for (const char* key : {"id", "seq", "message_id", "name"}) {
    if (record.contains(key)) return record.at(key).dump();
  }
  return record.dump();
}

}  // namespace

std::vector<std::string> Losses(const Records& before, const Records& after,
                                const Changes& allowed) {
  Lines losses;
  for (const auto& [source, records] : before) {
    std::vector<Record> candidates;
    if (after.contains(source)) candidates = after.at(source);
    for (const Record& record : records) {
      Fields exempt;
      for (const Change& change : allowed) {
        if (change.source == source && change.applies(record)) exempt.insert(change.field);
      }
      if (exempt.contains("")) continue;
      for (const std::string& loss : TakeMatch(record, exempt, candidates))
        losses.push_back(fmt::format("{} {}: {}", source, NameOf(record), loss));
    }
  }
  return losses;
}

}  // namespace mailcell::released
