#include "app/mta/sendmail.h"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "base/text.h"

namespace mailcell::app::mta {
namespace {

void ReadOptionLine(std::string_view text, SendmailSettings& sendmail) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) return;
  const std::string name = ToLower(Trim(text.substr(0, equals)));
  const std::string_view value = Trim(text.substr(equals + 1));
  if (name == "daemonportoptions") {
    sendmail.daemons.push_back(ParseSendmailFields(value, ',', '='));
  } else if (name == "aliasfile") {
    sendmail.options[name] += fmt::format("{},", value);  // Each such line adds files.
  } else {
    sendmail.options[name] = value;
  }
}

}  // namespace

SendmailFields ParseSendmailFields(std::string_view text, char separator, char equals) {
  SendmailFields fields;
  for (const std::string_view field : Split(text, separator)) {
    if (const std::size_t at = field.find(equals); at != std::string_view::npos) {
      fields[Trim(field).front()] = Trim(field.substr(at + 1));
    }
  }
  return fields;
}

std::string SendmailSettings::Option(std::string_view name) const {
  const auto found = options.find(ToLower(name));
  return found == options.end() ? "" : found->second;
}

SendmailSettings ParseSendmailCf(std::string_view text) {
  SendmailSettings sendmail;
  const std::string unfolded = ReplaceAll(ReplaceAll(text, "\n\t", " "), "\n ", " ");
  for (const std::string_view line : Split(unfolded, '\n')) {
    if (line.starts_with("O ")) {
      ReadOptionLine(line.substr(2), sendmail);
    } else if (line.starts_with('X')) {
      const std::size_t end = std::min(line.find_first_of(", "), line.size());
      sendmail.filters[std::string(line.substr(1, end - 1))] =
          ParseSendmailFields(line.substr(end), ',', '=');
    } else if (line.starts_with("Cw")) {
      std::ranges::move(SendmailList(line.substr(2)), std::back_inserter(sendmail.local_domains));
    } else if (line.starts_with("Fw")) {
      std::ranges::copy_if(SendmailList(line.substr(2)),
                           std::back_inserter(sendmail.local_domain_files),
                           [](const std::string& word) { return word.starts_with('/'); });
    } else if (constexpr std::string_view kMap = "Kvirtuser "; line.starts_with(kMap)) {
      sendmail.virtual_users = SendmailList(line.substr(kMap.size()));
    }
  }
  return sendmail;
}

std::vector<std::string> SendmailList(std::string_view value) {
  std::string spaced(value);
  std::ranges::replace_if(
      spaced, [](char c) { return c == ',' || c == ';' || IsSpace(c); }, ' ');
  const std::vector<std::string_view> words = Split(spaced, ' ');
  return {words.begin(), words.end()};
}

}  // namespace mailcell::app::mta
