// Lists of records as JSON. It brings in the whole JSON library, so no header includes it.
#pragma once

#include <vector>

#include <nlohmann/json.hpp>

#include "base/json.h"

namespace mailcell::inline protocol {

// For an Item that has ToJson(item) and Read(JsonReader, item).
template <typename Item>
Json ListToJson(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(ToJson(item));
  return list;
}

template <typename Item>
void ReadList(JsonReader& parent, std::string_view key, std::vector<Item>& items) {
  for (const JsonReader& json : parent.Objects(key)) Read(json, items.emplace_back());
}

// Checks `value` as Read does.
template <typename Item>
Result<Item> FromJson(const Json& value) {
  Status status;
  Item item{};
  Read(JsonReader(value, status), item);
  RETURN_IF_ERROR(status);
  return item;
}

}  // namespace mailcell::inline protocol
