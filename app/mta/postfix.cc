#include "app/mta/postfix.h"

#include <algorithm>

#include "app/mta/socket_access.h"
#include "base/process.h"
#include "base/text.h"

namespace mailcell::app::mta {
namespace {

void AddAssignment(NamedValues& values, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) return;
  values[std::string(Trim(text.substr(0, equals)))] = Trim(text.substr(equals + 1));
}

NamedValues Postconf(std::vector<std::string> arguments) {
  NamedValues values;
  const std::optional<std::string> program = FindProgram("postconf");
  if (!program) return values;
  arguments.insert(arguments.begin(), *program);
  const auto output = OutputOf({.argv = std::move(arguments)}, std::chrono::seconds(30));
  if (!output.ok()) return values;
  for (const std::string_view line : Split(*output, '\n')) AddAssignment(values, line);
  return values;
}

std::string_view WithoutBraces(std::string_view item) {
  return item.starts_with('{') && item.ends_with('}') ? item.substr(1, item.size() - 2) : item;
}

}  // namespace

std::string PostfixSettings::Get(const std::string& name) const {
  const auto found = expanded.find(name);
  return found == expanded.end() ? "" : found->second;
}

std::string PostfixMilter::text() const {
  if (options.empty()) return address;
  std::string text = "{ " + address;
  for (const auto& [name, value] : options) text += fmt::format(", {}={}", name, value);
  return text + " }";
}

std::optional<PostfixSettings> AskPostfix() {
  PostfixSettings postfix{.expanded = Postconf({"-x"})};
  if (postfix.expanded.empty()) return std::nullopt;
  postfix.written = Postconf({kMilterLists[0], kMilterLists[1]});
  if (postfix.written.size() != kMilterLists.size()) return std::nullopt;
  postfix.services = Postconf({"-Px"});
  postfix.queue_directory = postfix.Get("queue_directory");
  postfix.mail_owner = postfix.Get("mail_owner");
  postfix.chrooted = std::ranges::any_of(Postconf({"-F", "*/*/chroot"}), [](const auto& field) {
    const auto& [name, value] = field;
    return value == "y" && (Contains(name, "/inet/") || name.starts_with("cleanup/"));
  });
  return postfix;
}

std::vector<std::string> PostfixList(std::string_view value) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char c : value) {
    depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
    if (depth > 0 || (c != ',' && !IsSpace(c))) {
      items.back() += c;
    } else {
      items.emplace_back();
    }
  }
  std::erase(items, "");
  return items;
}

std::vector<PostfixMilter> ParseMilters(std::string_view value) {
  std::vector<PostfixMilter> milters;
  for (const std::string& item : PostfixList(value)) {
    const std::vector<std::string> parts = PostfixList(WithoutBraces(item));
    if (parts.empty()) continue;
    PostfixMilter& milter = milters.emplace_back(PostfixMilter{.address = parts.front()});
    for (std::size_t i = 1; i < parts.size(); ++i) {
      AddAssignment(milter.options, WithoutBraces(parts[i]));
    }
  }
  return milters;
}

bool NamesSocket(const PostfixSettings& postfix, const PostfixMilter& milter,
                 const milter::MilterSocket& socket) {
  const Result<milter::MilterSocket> named =
      milter::MilterSocket::Parse(milter.address, postfix.queue_directory);
  if (!named.ok()) return false;
  // In the chroot, an absolute path starts from the queue directory.
  return IsSameSocket(*named, socket) ||
         (!named->path.empty() && postfix.queue_directory + named->path == socket.path);
}

Status CheckReachable(const PostfixSettings& postfix, const milter::MilterSocket& socket) {
  if (socket.path.empty()) return {};
  const bool inside = socket.path.starts_with(postfix.queue_directory + '/');
  if (postfix.chrooted && !inside) {
    return Fail(Code::kUsage,
                "Postfix runs in a chroot, so milter.socket must lie under {} or be TCP",
                postfix.queue_directory);
  }
  const std::string barrier =
      BarrierFor(postfix.mail_owner, socket.path, inside ? postfix.queue_directory : "/");
  if (barrier.empty()) return {};
  return Fail(Code::kFailed, "Postfix's user {} may not use {}", postfix.mail_owner, barrier);
}

}  // namespace mailcell::app::mta
