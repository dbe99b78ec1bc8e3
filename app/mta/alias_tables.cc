#include <algorithm>
#include <array>
#include <iterator>

#include "app/mta/aliases.h"
#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "storage/queue/presence.h"

namespace mailcell::app::mta {
namespace {

constexpr std::array<std::string_view, 7> kFileTables{"btree",  "cdb",  "dbm",     "hash",
                                                      "inline", "lmdb", "texthash"};
constexpr int kDeepestInclude = 8;
constexpr std::array kOtherRedirections{"canonical_maps", "recipient_canonical_maps", "luser_relay",
                                        "masquerade_domains", "transport_maps"};

bool IsFileTable(std::string_view type) { return std::ranges::count(kFileTables, type) > 0; }

Error CannotBeListed(std::string_view type) {
  return Fail(Code::kFailed, "a table of type {} cannot be listed", type);
}

// Without comments, and with each indented line joined to the one before.
std::vector<std::string> LogicalLines(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : Split(text, '\n')) {
    if (Trim(line).empty() || Trim(line).starts_with('#')) continue;
    if (!IsSpace(line.front()) || lines.empty()) lines.emplace_back();
    lines.back() += line;
  }
  return lines;
}

class TableReader {
 public:
  AliasTables tables;

  // Empty, and noted, if it could not be read.
  std::string Text(std::string_view name, Result<std::string> content) {
    if (content.ok()) return *std::move(content);
    tables.unread.push_back(fmt::format("{} ({})", name, Trim(content.error().message)));
    return "";
  }

  // Lines like "key: a, b" or "key a, b". The first table to have a key decides.
  void AddEntries(std::string_view text, AliasTables::Table& table) {
    for (const std::string_view line : LogicalLines(text)) {
      const std::size_t end = line.find_first_of(": \t");
      if (end == std::string_view::npos) continue;
      std::string_view targets = Trim(line.substr(end));
      if (targets.starts_with(':')) targets.remove_prefix(1);
      // An alias database keeps notes of its own under these.
      const std::string key = ToLower(line.substr(0, end));
      if (key != "@" && !key.starts_with("yp_")) table.emplace(key, Targets(targets, 0));
    }
  }

  void AddLocalDomains(std::string_view text) {
    for (const std::string& line : LogicalLines(text)) {
      const std::vector<std::string> words = SendmailList(line);
      if (!words.empty()) tables.local_domains.insert(ToLower(words.front()));
    }
  }

 private:
  // Leaves out files, programs and errors.
  std::vector<std::string> Targets(std::string_view list, int depth) {
    constexpr std::string_view kInclude = ":include:";
    std::vector<std::string> targets;
    for (const std::string_view item : Split(list, ',')) {
      const std::string bare = ReplaceAll(ReplaceAll(Trim(item), "\"", ""), "\\", "");
      if (StartsWithIgnoreCase(bare, kInclude) && depth < kDeepestInclude) {
        const std::string path(Trim(std::string_view(bare).substr(kInclude.size())));
        const std::string members = Join(LogicalLines(Text(path, ReadFile(path))), ",");
        std::ranges::move(Targets(members, depth + 1), std::back_inserter(targets));
      } else if (bare.find_first_of("|/:") == std::string::npos) {
        // In a virtusertable, %1 is the user and %3 its +tag.
        const std::string plain = ReplaceAll(ReplaceAll(bare, "%3", ""), "%1@", "@");
        std::ranges::move(SendmailList(ToLower(plain)), std::back_inserter(targets));
      }
    }
    return targets;
  }
};

Result<std::string> ListPostfixTable(const char* program, std::string table) {
  if (table.starts_with("proxy:")) table.erase(0, table.find(':') + 1);
  const std::string type = table.substr(0, table.find(':'));
  if (!IsFileTable(type)) return CannotBeListed(type);
  return OutputOf({.argv = {FindProgram(program).value_or(program), "-s", table}},
                  std::chrono::seconds(30));
}

// From its source, since Debian lets only Sendmail read the database.
Result<std::string> ReadSendmailTable(std::string_view type, std::string path) {
  if (type != "implicit" && !IsFileTable(type)) return CannotBeListed(type);
  if (path.ends_with(".db")) path.resize(path.rfind('.'));
  return ReadFile(path);
}

}  // namespace

storage::intake::Recipient AliasTables::Target(const std::string& text,
                                               const storage::intake::Recipient& from) const {
  const std::size_t at = text.rfind('@');
  if (at == std::string::npos) return {text, origin};
  return {at == 0 ? from.local : text.substr(0, at), text.substr(at + 1)};
}

std::vector<storage::intake::Recipient> AliasTables::Expand(
    const storage::intake::Recipient& address) const {
  const bool local = local_domains.contains(address.domain);
  std::vector<std::string> keys{address.text()};
  if (local || address.domain == origin) keys.push_back(address.local);
  keys.push_back('@' + address.domain);
  const auto& table = address.domain.empty() ? local_aliases : virtual_aliases;
  if (address.domain.empty()) keys = {address.local};

  std::vector<storage::intake::Recipient> next;
  const auto key = std::ranges::find_if(keys, [&](const auto& k) { return table.contains(k); });
  for (const std::string& text : key == keys.end() ? std::vector{address.text()} : table.at(*key)) {
    const storage::intake::Recipient target = Target(text, address);
    if (target.text() != address.text()) {
      next.push_back(target);
    } else if (local) {
      next.push_back({address.local, ""});
    }
  }
  return next;
}

AliasTables ReadAliasTables(const PostfixSettings& postfix) {
  TableReader reader;
  reader.tables.host_name = ToLower(postfix.Get("myhostname"));
  // Debian's Postfix takes a file's name here.
  const std::string origin = postfix.Get("myorigin");
  reader.tables.origin =
      ToLower(Trim(origin.starts_with('/') ? reader.Text(origin, ReadFile(origin)) : origin));
  for (const std::string& item : PostfixList(postfix.Get("mydestination"))) {
    reader.AddLocalDomains(item.starts_with('/') ? reader.Text(item, ReadFile(item))
                           : Contains(item, ":")
                               ? reader.Text(item, ListPostfixTable("postmap", item))
                               : item);
  }
  reader.tables.has_all_local_domains = reader.tables.unread.empty();
  reader.tables.delimiters = ToLower(postfix.Get("recipient_delimiter"));
  const std::string transport = postfix.Get("local_transport");
  reader.tables.local_mailer = transport.substr(0, transport.find(':'));
  for (const char* name : kOtherRedirections) {
    if (!postfix.Get(name).empty()) reader.tables.unfollowed.emplace_back(name);
  }
  for (const std::string& table : PostfixList(postfix.Get("virtual_mailbox_maps"))) {
    AliasTables::Table entries;
    reader.AddEntries(reader.Text(table, ListPostfixTable("postmap", table)), entries);
    for (const auto& [address, place] : entries) reader.tables.virtual_mailboxes.insert(address);
  }
  for (const std::string& table : PostfixList(postfix.Get("virtual_alias_maps"))) {
    reader.AddEntries(reader.Text(table, ListPostfixTable("postmap", table)),
                      reader.tables.virtual_aliases);
  }
  for (const std::string& table : PostfixList(postfix.Get("alias_maps"))) {
    reader.AddEntries(reader.Text(table, ListPostfixTable("postalias", table)),
                      reader.tables.local_aliases);
  }
  return std::move(reader.tables);
}

AliasTables ReadAliasTables(const SendmailSettings& sendmail) {
  TableReader reader;
  reader.AddLocalDomains(Join(sendmail.local_domains, "\n"));
  for (const std::string& path : sendmail.local_domain_files) {
    if (Exists(path)) reader.AddLocalDomains(reader.Text(path, ReadFile(path)));
  }
  reader.tables.has_all_local_domains = reader.tables.unread.empty();
  // Sendmail adds this one itself.
  reader.tables.host_name = ToLower(storage::HostName());
  reader.AddLocalDomains(reader.tables.host_name);
  if (const std::vector<std::string>& map = sendmail.virtual_users; !map.empty()) {
    reader.AddEntries(reader.Text("virtusertable", ReadSendmailTable(map.front(), map.back())),
                      reader.tables.virtual_aliases);
  }
  for (const std::string& table : SendmailList(sendmail.Option("AliasFile"))) {
    const std::size_t colon = table.find(':');
    const std::string type = colon == std::string::npos ? "implicit" : table.substr(0, colon);
    reader.AddEntries(reader.Text(table, ReadSendmailTable(type, table.substr(colon + 1))),
                      reader.tables.local_aliases);
  }
  return std::move(reader.tables);
}

}  // namespace mailcell::app::mta
